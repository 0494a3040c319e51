import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { ConfidenceHistogram } from "@/components/overview/confidence-histogram";
import { useStore } from "@/components/shell/current-store";
import { memoriesPath } from "@/components/shell/paths";
import { plural } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { Fraction } from "@/lib/contract/fields";
import { countQuery, insightsQuery } from "@/lib/queries/reads";
import { FloorFields, readFloor } from "./floor-fields";
import { SettingsForm } from "./settings-form";

export function FloorForm(): ReactNode {
  const store = useStore();
  const insights = useQuery(insightsQuery(store.name));
  const [floor, setFloor] = useState(store.confidence_floor);
  return (
    <SettingsForm
      name="the floor"
      read={readFloor}
      onEdit={(values) => {
        const typed = Fraction.nullable().safeParse(readFloor(values).confidence_floor);
        if (typed.success) setFloor(typed.data);
      }}
    >
      <Loaded query={insights}>
        {({ histogram }) =>
          histogram.length > 0 && (
            <ConfidenceHistogram store={store.name} histogram={histogram} floor={floor} />
          )
        }
      </Loaded>
      <FloorFields initial={store} />
      {(floor ?? 0) !== (store.confidence_floor ?? 0) && (
        <Impact store={store.name} from={store.confidence_floor ?? 0} to={floor ?? 0} />
      )}
    </SettingsForm>
  );
}

function Impact({ store, from, to }: { store: string; from: number; to: number }): ReactNode {
  const between = {
    view: "eligible",
    confidence_from: Math.min(from, to),
    confidence_below: Math.max(from, to),
  };
  const { data, error } = useQuery(countQuery(store, between));
  return (
    <div role="status">
      <Notice tone="warn">
        {data ? (
          <>
            Saving will {to > from ? "withhold" : "release"}{" "}
            <Link className="link decoration-current" href={memoriesPath(store, between)}>
              {plural(data.total, "memory", "memories")}
            </Link>{" "}
            at once. Nothing is rewritten, so you can move the floor back.
          </>
        ) : (
          (error?.message ?? "Counting what this would change…")
        )}
      </Notice>
    </div>
  );
}
