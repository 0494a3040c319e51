import type { ReactNode } from "react";
import { describeEntry } from "@/components/ledger/sentence";
import { Age } from "@/components/ui/age";
import { Button } from "@/components/ui/button";
import { Badge } from "@/components/ui/notice";
import type { LedgerEntry } from "@/lib/contract/decisions";

type Props = { entries: LedgerEntry[]; onUndo?: (id: string) => void };

export function DecisionList({ entries, onUndo }: Props): ReactNode {
  return (
    <ol className="grid grid-cols-1 gap-1">
      {entries.toReversed().map((entry) => (
        <li key={entry.id} className="flex min-h-7 items-center gap-3">
          <span className="min-w-0 flex-1 text-muted wrap-anywhere">
            <span className="font-medium text-ink">{entry.actor.name}</span> {describeEntry(entry)}
            {entry.reason && `: ${entry.reason}`}
          </span>
          {entry.reverted && <Badge>undone</Badge>}
          {onUndo && !entry.reverted && entry.action !== "revert" && (
            <Button size="small" onClick={() => onUndo(entry.id)}>
              Undo
            </Button>
          )}
          <span className="text-xs text-muted">
            <Age time={entry.created_at} />
          </span>
        </li>
      ))}
    </ol>
  );
}
