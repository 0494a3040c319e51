import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { CapDialog } from "@/components/keys/key-dialogs";
import { QuarantineDialog } from "@/components/quarantine/quarantine-dialog";
import { memoriesPath } from "@/components/shell/paths";
import { useMay } from "@/components/shell/session";
import { Age } from "@/components/ui/age";
import { Button } from "@/components/ui/button";
import { formatFraction, plural } from "@/components/ui/format";
import { Card } from "@/components/ui/layout";
import { Badge } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import type { AuthorSummary } from "@/lib/contract/authors";
import type { Calibration } from "@/lib/contract/calibration";
import { countQuery } from "@/lib/queries/reads";
import { CalibrationPlot } from "./calibration-plot";
import { QuarantineList } from "./quarantine-list";
import { keptOf } from "./shares";
import { CapAdvice, Method } from "./suggestions";

const LATEST_SHOWN = 6;

type Props = { store: string; author: AuthorSummary; calibration: Calibration };

export function AuthorView({ store, author, calibration }: Props): ReactNode {
  const governs = useMay("govern");
  const [dialog, setDialog] = useState<"cap" | "quarantine" | null>(null);
  const close = (): void => setDialog(null);
  const record = calibration.authors.find((each) => each.author.id === author.id);
  const facts = [
    author.kind,
    plural(author.memories, "memory", "memories"),
    author.corrections > 0 && plural(author.corrections, "correction"),
    record && `${keptOf(record)} kept on review`,
    author.confidence_cap !== null && `capped at ${formatFraction(author.confidence_cap)}`,
  ];

  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <div className="mr-auto min-w-0">
          <div className="flex flex-wrap items-center gap-2">
            <h2 className="text-base font-semibold wrap-anywhere">{author.name}</h2>
            {author.quarantined && <Badge tone="bad">quarantined</Badge>}
            {record?.finding === "overconfident" && <Badge tone="warn">overconfident</Badge>}
          </div>
          <p className="text-muted">{facts.filter(Boolean).join(" · ")}</p>
        </div>
        {governs && (
          <div className="flex gap-2">
            {author.can_be_capped && <Button onClick={() => setDialog("cap")}>Change the cap…</Button>}
            <Button variant="danger" onClick={() => setDialog("quarantine")}>
              Quarantine…
            </Button>
          </div>
        )}
      </div>
      <QuarantineList store={store} authorId={author.id} />
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
        <CalibrationPlot bands={record?.bands ?? []} floor={calibration.confidence_floor} />
        <div className="grid grid-cols-1 gap-4">
          {record && (
            <Card title="Suggested cap">
              <div className="grid grid-cols-1 gap-4">
                <CapAdvice record={record} />
                <Method calibration={calibration} />
              </div>
            </Card>
          )}
          <LatestWrites store={store} author={author} />
        </div>
      </div>
      {dialog === "cap" && <CapDialog target={author} onClose={close} />}
      {dialog === "quarantine" && <QuarantineDialog store={store} author={author} onClose={close} />}
    </>
  );
}

function LatestWrites({ store, author }: Omit<Props, "calibration">): ReactNode {
  const filters = { view: "all", author_id: author.id };
  const latest = useQuery(countQuery(store, filters, LATEST_SHOWN));
  const all = (
    <Link href={memoriesPath(store, filters)} className="link">
      See {plural(author.memories, "memory", "memories")}
    </Link>
  );
  return (
    <Card title="Latest writes" aside={all}>
      <Loaded query={latest}>
        {({ rows }) => (
          <ul className="grid grid-cols-1 gap-2">
            {rows.map(({ id, body, created_at }) => (
              <li key={id} className="flex items-baseline justify-between gap-3">
                <Link href={memoriesPath(store, { ...filters, memory: id })} className="link truncate">
                  {body}
                </Link>
                <span className="text-xs text-muted">
                  <Age time={created_at} />
                </span>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}
