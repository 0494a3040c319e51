import { and, count, eq, inArray } from "drizzle-orm";
import type { Queryable } from "@/db/connect";
import { ledger } from "@/db/schema/ledger";
import { memories } from "@/db/schema/memories";
import type { StoreRow } from "@/db/schema/stores";
import { type Reviews, wasKept } from "@/lib/domain/calibration";

/** By author id. The ledger only finds the rows: their standing already leaves out what was reverted. */
export async function readReviews(db: Queryable, store: StoreRow): Promise<Map<string, Reviews[]>> {
  const decided = db
    .select({ id: ledger.memoryId })
    .from(ledger)
    .where(and(eq(ledger.storeId, store.id), inArray(ledger.action, ["admit", "reject", "assess"])));
  const { authorId, claimedConfidence: claim, status, assessed, confidence } = memories;
  const rows = await db
    .select({ authorId, claim, status, assessed, confidence, count: count() })
    .from(memories)
    .where(inArray(memories.id, decided))
    .groupBy(authorId, claim, status, assessed, confidence);

  const byAuthor = new Map<string, Reviews[]>();
  for (const row of rows) {
    const kept = wasKept(row, store.confidenceFloor);
    if (kept === null) continue;
    const reviews = byAuthor.get(row.authorId) ?? [];
    reviews.push({ claim: row.claim, kept, count: row.count });
    byAuthor.set(row.authorId, reviews);
  }
  return byAuthor;
}
