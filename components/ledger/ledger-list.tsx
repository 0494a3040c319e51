import Link from "next/link";
import type { ReactNode } from "react";
import { memoriesPath } from "@/components/shell/paths";
import { Age } from "@/components/ui/age";
import { Badge } from "@/components/ui/notice";
import { Empty } from "@/components/ui/states";
import type { LedgerRow } from "@/lib/contract/decisions";
import { describeAction, describeOutcome } from "./sentence";

export function LedgerList({ store, rows }: { store: string; rows: LedgerRow[] }): ReactNode {
  if (rows.length === 0) {
    return <Empty title="No decisions yet">What stewards decide in Review appears here.</Empty>;
  }
  return (
    <ol>
      {rows.map((row) => (
        <li key={row.id} className="flex items-baseline gap-3 border-t px-4 py-2 text-muted">
          <p className="min-w-0 flex-1 wrap-anywhere ">
            <span className="font-medium text-ink">{row.actor.name}</span> {describeAction(row)}{" "}
            {row.memory && (
              <Link
                className="link text-ink"
                title={row.memory.excerpt}
                href={memoriesPath(store, { view: "all", memory: row.memory_id })}
              >
                “{row.memory.excerpt}”
              </Link>
            )}
            {describeOutcome(row)}
          </p>
          {row.reverted && <Badge>undone</Badge>}
          <span className="text-xs">
            <Age time={row.created_at} />
          </span>
        </li>
      ))}
    </ol>
  );
}
