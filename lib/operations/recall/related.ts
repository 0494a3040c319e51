import { and, asc, desc, eq, gt, lt } from "drizzle-orm";
import type { Queryable } from "@/db/connect";
import { memories } from "@/db/schema/memories";
import type { Related } from "@/lib/contract/memories";
import { withheldReasons } from "@/lib/domain/withheld";
import { likenessTo } from "@/lib/search/likeness";
import { search } from "@/lib/search/search";
import { matchableText } from "@/lib/search/terms";
import { openStore } from "../access";
import type { Context } from "../context";
import { presentMemory } from "../memories/present";
import { findMemories, findMemoriesBySeq, type MemoryRecord, noSuchMemory, RECORD } from "../memories/record";
import { openScopes } from "./open-scopes";

const SIMILAR_SHOWN = 3;
const SIMILAR_COMPARED = 200;
const NEIGHBOURS_SHOWN = 2;

/** What a steward wants beside a memory: the served ones most like it, and those around it in its session. */
export async function findRelated(context: Context, storeName: string, id: string): Promise<Related> {
  const { db, actor } = context;
  const store = await openStore(context, storeName, "inspect");
  const [memory] = await findMemories(db, store.id, actor, [id]);
  if (!memory) throw noSuchMemory();

  const now = new Date();
  const [similar, before, after] = await Promise.all([
    findSimilar(context, storeName, memory, now),
    findNeighbours(db, memory, "before"),
    findNeighbours(db, memory, "after"),
  ]);
  const show = (rows: MemoryRecord[]) => rows.map((row) => presentMemory(row, { actor, store, now }));
  return { taint: "untrusted", similar: show(similar), before: show(before.reverse()), after: show(after) };
}

async function findSimilar(
  context: Context,
  storeName: string,
  memory: MemoryRecord,
  now: Date,
): Promise<MemoryRecord[]> {
  const { store, indexes } = await openScopes(context, storeName, memory.subject ?? undefined);
  const floor = store.confidenceFloor;
  const result = search(indexes, matchableText(memory.body), {
    floor,
    now: now.getTime(),
    tags: [],
    includeArchival: false,
  });
  const best = result
    .bestServed(SIMILAR_COMPARED, () => true)
    .filter((match) => match.seq !== memory.seq && result.signalsOf(match).words > 0);

  const records = await findMemoriesBySeq(
    context.db,
    store.id,
    best.map(({ seq }) => seq),
  );
  const likeness = likenessTo(memory.body);
  return best
    .flatMap(({ seq }) => records.get(seq) ?? [])
    .filter((record) => withheldReasons(record, floor, now).length === 0)
    .map((record) => ({ record, likeness: likeness(record.body) }))
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, SIMILAR_SHOWN)
    .map(({ record }) => record);
}

/** Nearest first. */
async function findNeighbours(
  db: Queryable,
  memory: MemoryRecord,
  side: "before" | "after",
): Promise<MemoryRecord[]> {
  if (memory.sessionId === null) return [];
  const [beyond, outwards] = side === "before" ? [lt, desc] : [gt, asc];
  return db
    .select(RECORD)
    .from(memories)
    .where(
      and(
        eq(memories.scopeId, memory.scopeId),
        eq(memories.sessionId, memory.sessionId),
        beyond(memories.seq, memory.seq),
      ),
    )
    .orderBy(outwards(memories.seq))
    .limit(NEIGHBOURS_SHOWN);
}
