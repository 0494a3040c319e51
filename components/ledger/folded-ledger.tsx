import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Age } from "@/components/ui/age";
import { countMemories } from "@/components/ui/format";
import { Badge } from "@/components/ui/notice";
import type { LedgerRow } from "@/lib/contract/decisions";
import { ActionIcon } from "./action-icon";
import { LedgerItem, LedgerList, type LedgerProps } from "./ledger-list";
import { describeAction, isDecision } from "./sentence";

type Run = [LedgerRow, ...LedgerRow[]];

/** The decisions of one batch share their time exactly. */
function together(a: LedgerRow, b: LedgerRow): boolean {
  return (
    isDecision(a.action) &&
    a.created_at === b.created_at &&
    a.actor.id === b.actor.id &&
    describeAction(a) === describeAction(b)
  );
}

function runsOf(rows: LedgerRow[]): Run[] {
  const runs: Run[] = [];
  for (const row of rows) {
    const run = runs.at(-1);
    if (run && together(run[0], row)) run.push(row);
    else runs.push([row]);
  }
  return runs;
}

type Props = LedgerProps & {
  /** More rows follow, so the last run may be longer than it looks. */
  cutShort: boolean;
  /** The most runs to show. */
  most?: number;
};

export function FoldedLedger({ rows, cutShort, most, ...props }: Props): ReactNode {
  const runs = runsOf(rows);
  return (
    <ol>
      {runs
        .slice(0, most)
        .map((run) =>
          run.length === 1 ? (
            <LedgerItem key={run[0].id} row={run[0]} {...props} />
          ) : (
            <Fold key={run[0].id} rows={run} cutShort={cutShort && run === runs.at(-1)} {...props} />
          ),
        )}
    </ol>
  );
}

function Fold({ cutShort, ...props }: LedgerProps & { rows: Run; cutShort: boolean }): ReactNode {
  const { rows } = props;
  const [first] = rows;
  const memories = new Set(rows.map(({ id, memory_id }) => memory_id ?? id)).size;
  const undone = rows.filter(({ reverted }) => reverted).length;
  return (
    <li className="border-t">
      <details className="group">
        <summary
          data-row
          className="flex items-start gap-2.5 px-4 py-2.5 text-muted -outline-offset-2 hover:bg-subtle"
        >
          <ActionIcon action={first.action} />
          <span className="min-w-0 flex-1 wrap-anywhere">
            <span className="font-medium text-ink">{first.actor.name}</span> {describeAction(first)}{" "}
            <span className="text-ink">
              {cutShort && "at least "}
              {countMemories(memories)}
            </span>
            <ChevronRight aria-hidden className="ml-1 inline size-4 group-open:rotate-90" />
          </span>
          {undone > 0 && <Badge>{undone < rows.length ? `${undone} undone` : "undone"}</Badge>}
          <span className="min-w-12 text-right text-xs/5">
            <Age time={first.created_at} />
          </span>
        </summary>
        <div className="pl-6">
          <LedgerList {...props} />
        </div>
      </details>
    </li>
  );
}
