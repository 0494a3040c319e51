import { and, count, desc, eq, gte, isNotNull, or, type SQL, sql } from "drizzle-orm";
import type { Queryable } from "@/db/connect";
import { memories } from "@/db/schema/memories";
import { recalls } from "@/db/schema/recalls";
import { scopes } from "@/db/schema/stores";
import type { Impact } from "@/lib/contract/quarantines";
import type { Quarantine } from "@/lib/domain/oversight";
import { sumOf } from "../census/tally";
import { countWhere } from "../memories/views";
import { inLogOf } from "../recalls/rows";

const SUBJECTS_NAMED = 100;

function covered({ authorId, since }: Quarantine): SQL | undefined {
  return and(eq(memories.authorId, authorId), since ? gte(memories.createdAt, since) : undefined);
}

/** The memories whose standing a quarantine may change: the author's own, and those that it challenged. */
export function affectedBy(quarantine: Quarantine): SQL | undefined {
  return or(covered(quarantine), sql`${memories.challenged}`);
}

export async function impactOf(db: Queryable, storeId: number, quarantine: Quarantine): Promise<Impact> {
  const theirs = and(eq(memories.storeId, storeId), covered(quarantine));
  const [written] = await db
    .select({ memories: count(), corrections: countWhere(isNotNull(memories.supersedes)) })
    .from(memories)
    .where(theirs);
  const carried = sql`exists (select from unnest(${recalls.memoryIds}) attached where attached in (select id from ${memories} where ${theirs}))`;
  const bySubject = await db
    .select({ subject: scopes.subject, recalls: count() })
    .from(recalls)
    .innerJoin(scopes, eq(scopes.id, recalls.scopeId))
    .where(and(inLogOf(storeId), carried))
    .groupBy(scopes.id)
    .orderBy(desc(count()), scopes.subject);
  const reached = bySubject.flatMap(({ subject, recalls }) => (subject === null ? [] : { subject, recalls }));
  return {
    memories: written?.memories ?? 0,
    corrections: written?.corrections ?? 0,
    recalls: sumOf(bySubject, (row) => row.recalls),
    subjects: reached.length,
    reached: reached.slice(0, SUBJECTS_NAMED),
  };
}
