"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { FoldedLedger } from "@/components/ledger/folded-ledger";
import { MemoryPanel } from "@/components/memory/memory-panel";
import { useOpenMemory } from "@/components/memory/use-open-memory";
import { useStore } from "@/components/shell/current-store";
import { useMay } from "@/components/shell/session";
import { plural } from "@/components/ui/format";
import { Screen } from "@/components/ui/layout";
import { ShowMore } from "@/components/ui/show-more";
import { Loaded } from "@/components/ui/states";
import type { LedgerRow } from "@/lib/contract/decisions";
import { ledgerPagesQuery } from "@/lib/queries/pages";
import { UndoButton } from "./undo-button";

function byDay(rows: LedgerRow[]): [string, LedgerRow[]][] {
  const days = new Map<string, LedgerRow[]>();
  for (const row of rows) {
    const day = new Date(row.created_at).toLocaleDateString("en-GB", { dateStyle: "full" });
    days.set(day, [...(days.get(day) ?? []), row]);
  }
  return [...days];
}

export function ActivityScreen(): ReactNode {
  const { name } = useStore();
  const governs = useMay("govern");
  const [, open] = useOpenMemory();
  const list = useInfiniteQuery(ledgerPagesQuery(name));
  return (
    <Screen title="Activity" lead="Every decision and change, newest first." width="full">
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <Loaded query={list}>
          {({ pages }) => {
            const rows = pages.flatMap((page) => page.rows);
            return (
              <>
                {byDay(rows).map(([day, entries]) => (
                  <section key={day} className="not-first:border-t">
                    <h2 className="bg-subtle px-4 py-2 text-xs font-medium text-muted">{day}</h2>
                    <FoldedLedger
                      cutShort={list.hasNextPage && entries.at(-1) === rows.at(-1)}
                      store={name}
                      rows={entries}
                      onOpen={open}
                      actions={(row) => governs && <UndoButton store={name} row={row} />}
                    />
                  </section>
                ))}
                <ShowMore list={list}>{plural(rows.length, "entry", "entries")}</ShowMore>
              </>
            );
          }}
        </Loaded>
      </div>
      <MemoryPanel />
    </Screen>
  );
}
