import { and, eq, inArray, isNull } from "drizzle-orm";
import { memories } from "@/db/schema/memories";
import { openChallenges } from "@/lib/domain/standing";
import { loadLines } from "../lines/load";
import type { MemoryRecord } from "../memories/record";
import type { Deciding } from "./apply-decision";

/** One author's open challenges suspend at most a quarter of the claims, so that none can empty a store. */
export async function challengeSuspends(
  { tx, actor, draft }: Deciding,
  claim: MemoryRecord,
): Promise<boolean> {
  if (actor.confidenceCap !== null || actor.subject !== null) return false;

  // The counts must see what earlier items of the batch did.
  await draft.save();
  const standing = and(
    eq(memories.scopeId, claim.scopeId),
    inArray(memories.status, ["admitted", "suspended"]),
  );
  const challenged = await tx
    .select({ id: memories.id, lineId: memories.lineId, supersededBy: memories.supersededBy })
    .from(memories)
    .where(and(standing, eq(memories.storeId, claim.storeId), memories.challenged.getSQL()));
  const suspendedByActor = new Set(
    [...(await loadLines(tx, challenged)).values()]
      .flatMap(({ decisions }) => openChallenges(decisions))
      .filter(({ suspends, actorId }) => suspends && actorId === actor.id)
      .map(({ memoryId }) => memoryId),
  );
  const others = challenged.filter(({ id }) => id !== claim.id && suspendedByActor.has(id));

  // Old versions must not pad the allowance for current ones, nor be free to suspend: they can come back.
  const current = others.filter(({ supersededBy }) => supersededBy === null);
  return (
    hasRoom(current.length, await tx.$count(memories, and(standing, isNull(memories.supersededBy)))) &&
    hasRoom(others.length, await tx.$count(memories, standing))
  );
}

function hasRoom(suspended: number, claims: number): boolean {
  return suspended < Math.ceil(claims / 4);
}
