"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { parseAsStringLiteral, useQueryState } from "nuqs";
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
import { Tabs } from "@/components/ui/tabs";
import type { LedgerRow } from "@/lib/contract/decisions";
import { ledgerPagesQuery } from "@/lib/queries/pages";
import { RecallLog } from "./recall-log";
import { UndoButton } from "./undo-button";

function byDay(rows: LedgerRow[]): [string, LedgerRow[]][] {
  const days = new Map<string, LedgerRow[]>();
  for (const row of rows) {
    const day = new Date(row.created_at).toLocaleDateString("en-GB", { dateStyle: "full" });
    days.set(day, [...(days.get(day) ?? []), row]);
  }
  return [...days];
}

const TABS = [
  { value: "ledger", label: "Ledger" },
  { value: "recalls", label: "Recalls" },
];
const TAB = parseAsStringLiteral(TABS.map(({ value }) => value)).withDefault("ledger");

export function ActivityScreen(): ReactNode {
  const [tab, setTab] = useQueryState("tab", TAB);
  return (
    <Screen title="Activity" lead="Every decision, change and recall, newest first." width="full">
      <Tabs label="Activity" tabs={TABS} value={tab} onChange={setTab} className="relative overflow-y-auto">
        {tab === "ledger" ? <Ledger /> : <RecallLog />}
      </Tabs>
      <MemoryPanel />
    </Screen>
  );
}

function Ledger(): ReactNode {
  const { name } = useStore();
  const governs = useMay("govern");
  const [, open] = useOpenMemory();
  const list = useInfiniteQuery(ledgerPagesQuery(name));
  return (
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
  );
}
