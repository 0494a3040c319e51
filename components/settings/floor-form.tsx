import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { ConfidenceHistogram } from "@/components/overview/confidence-histogram";
import { useStore } from "@/components/shell/current-store";
import { useMay } from "@/components/shell/session";
import { Checkbox, Field, FractionInput } from "@/components/ui/field";
import { formatFraction } from "@/components/ui/format";
import { Block, Loaded } from "@/components/ui/states";
import { insightsQuery } from "@/lib/queries/reads";
import { type Policy, PolicyField } from "./policy-field";
import { SettingsForm } from "./settings-form";
import type { TriedFloor } from "./use-tried-floor";

const FIRST_FLOOR = 0.5;

export function FloorForm({ tried }: { tried: TriedFloor }): ReactNode {
  const store = useStore();
  const governs = useMay("govern");
  const insights = useQuery(insightsQuery(store.name));
  const [picked, pick] = useState<Policy>();
  return (
    <SettingsForm
      name="the floor"
      edits={{ confidence_floor: tried.changed ? tried.floor : undefined, on_below_floor: picked }}
      onSaved={() => {
        tried.set(null);
        pick(undefined);
      }}
    >
      <Loaded query={insights} placeholder={<Block className="h-48" />}>
        {({ histogram }) => (
          <ConfidenceHistogram
            store={store.name}
            histogram={histogram}
            floor={tried.floor}
            onMove={(floor) => tried.set(formatFraction(floor))}
          />
        )}
      </Loaded>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field
          label="Confidence floor"
          hint={
            tried.invalid ? (
              <span className="text-bad">A floor is a number from 0 to 1.</span>
            ) : (
              "Drag the line or type a number. Agents see nothing below it."
            )
          }
        >
          <div className="flex gap-3">
            <FractionInput
              placeholder="None"
              aria-invalid={tried.invalid}
              value={tried.text}
              onChange={(event) => tried.set(event.target.value)}
            />
            <Checkbox
              checked={tried.text === ""}
              onChange={({ target }) =>
                tried.set(target.checked ? "" : formatFraction(store.confidence_floor ?? FIRST_FLOOR))
              }
            >
              No floor
            </Checkbox>
          </div>
        </Field>
        <PolicyField
          value={picked ?? store.on_below_floor}
          onChange={pick}
          disabled={!governs}
          hint={tried.floor === null ? "This has no effect while there is no floor." : undefined}
        />
      </div>
    </SettingsForm>
  );
}
