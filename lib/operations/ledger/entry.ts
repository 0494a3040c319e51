import { getTableColumns, sql } from "drizzle-orm";
import { authors } from "@/db/schema/authors";
import { type LedgerRecord, ledger } from "@/db/schema/ledger";
import type { LedgerEntry } from "@/lib/contract/decisions";
import type { AuthorKind, DecisionAction } from "@/lib/domain/vocabulary";

export type Entry = Omit<LedgerRecord, "seq" | "erasedIds"> & { actorName: string; actorKind: AuthorKind };

export type DecisionEntry = Entry & { action: DecisionAction; memoryId: string };

const { erasedIds: _erasedIds, ...columns } = getTableColumns(ledger);

export const ENTRY = {
  ...columns,
  actorName: sql<string>`(select a.name from ${authors} a where a.id = ledger.actor_id)`,
  actorKind: sql<AuthorKind>`(select a.kind from ${authors} a where a.id = ledger.actor_id)`,
};

export function presentEntry(entry: Entry, reverted: boolean): LedgerEntry {
  return {
    id: entry.id,
    action: entry.action,
    actor: { id: entry.actorId, name: entry.actorName, kind: entry.actorKind },
    created_at: entry.createdAt.toISOString(),
    memory_id: entry.memoryId,
    reason: entry.reason,
    confidence: entry.confidence,
    tier: entry.tier,
    evidence: entry.evidence ?? [],
    decision_id: entry.decisionId,
    suspends: entry.suspends,
    reverted,
    details: entry.details ?? {},
  };
}
