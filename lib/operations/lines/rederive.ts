import { and, asc, eq, type SQL } from "drizzle-orm";
import type { Queryable } from "@/db/connect";
import { memories } from "@/db/schema/memories";
import { readStore } from "../access";
import { bumpScopesOf } from "../change";
import { preferIndexes } from "../prefer-indexes";
import { Draft } from "./draft";

const CHUNK_ROWS = 500;

/**
 * Derives the lines of these memories again, after a quarantine or a rule has been added or removed in this
 * transaction. It needs the store's exclusive lock.
 */
export async function rederiveWhere(
  tx: Queryable,
  storeName: string,
  condition: SQL | undefined,
): Promise<void> {
  const store = await readStore(tx, storeName);
  const members = await tx
    .select({ id: memories.id, lineId: memories.lineId, scopeId: memories.scopeId })
    .from(memories)
    .where(and(eq(memories.storeId, store.id), condition))
    .orderBy(asc(memories.scopeId));

  await preferIndexes(tx);
  for (let from = 0; from < members.length; from += CHUNK_ROWS) {
    const chunk = members.slice(from, from + CHUNK_ROWS);
    const draft = new Draft(tx, store, await bumpScopesOf(tx, chunk));
    await draft.loadLinesOf(chunk);
    draft.rederiveAll();
    await draft.save();
  }
}
