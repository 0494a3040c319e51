import { and, eq, inArray, isNull, or } from "drizzle-orm";
import type { Queryable } from "@/db/connect";
import { scopes } from "@/db/schema/stores";
import type { Written } from "@/lib/contract/writes";
import { keyOf, Postings } from "@/lib/search/postings";
import type { Scope } from "../change";
import type { Offered } from "./offer";

/**
 * A key for each write that would have been stored, so that a later chunk can see its repeats.
 * A `Set` fails at 16 million, and a file can have more rows.
 */
export type DryRun = Postings;

export function newDryRun(): DryRun {
  return new Postings();
}

/** The subjects' scopes, unlocked, with a stand-in for each that does not exist yet. */
export async function peekScopes(
  db: Queryable,
  storeId: number,
  subjects: readonly (string | null)[],
): Promise<Scope[]> {
  const names = subjects.filter((subject) => subject !== null);
  const found = await db
    .select()
    .from(scopes)
    .where(and(eq(scopes.storeId, storeId), or(isNull(scopes.subject), inArray(scopes.subject, names))));
  const bySubject = new Map(found.map((scope) => [scope.subject, scope]));
  return [...new Set(subjects)].map(
    (subject, at) => bySubject.get(subject) ?? { id: -1 - at, subject, version: 0 },
  );
}

export function afterEarlierChunks(dryRun: DryRun, offer: Offered, written: Written): Written {
  const { gate, memory } = written;
  if (gate.outcome === "duplicate") return written;
  const memoryClass = "class" in memory ? memory.class : null;
  const key = keyOf(
    JSON.stringify([
      offer.subject,
      offer.bucket,
      offer.fingerprint,
      memoryClass,
      offer.observedAt,
      gate.outcome,
    ]),
  );
  if (dryRun.get(key).length > 0) return { memory, gate: { ...gate, outcome: "duplicate" } };
  dryRun.add(key, 0);
  return written;
}
