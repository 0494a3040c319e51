import type { Queryable } from "@/db/connect";
import { invalidInput } from "@/lib/contract/errors";
import type { Actor } from "@/lib/domain/roles";
import type { Evidence } from "@/lib/domain/vocabulary";
import { findMemories } from "./record";

/** Evidence of the kind `memory` must name a memory of the same store. */
export async function checkEvidence(
  db: Queryable,
  storeId: number,
  actor: Actor,
  evidence: readonly Evidence[],
): Promise<void> {
  const ids = new Set(evidence.filter(({ kind }) => kind === "memory").map(({ ref }) => ref));
  const found = await findMemories(db, storeId, actor, [...ids]);
  if (found.length < ids.size)
    throw invalidInput("evidence", "names a `memory` that is not in this store; check its id");
}
