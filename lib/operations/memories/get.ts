import type { MemoryDetail } from "@/lib/contract/decisions";
import { may } from "@/lib/domain/roles";
import { unreverted } from "@/lib/domain/standing";
import { openStore } from "../access";
import type { Context } from "../context";
import { presentEntry } from "../ledger/entry";
import { lineIdOf, loadLines } from "../lines/load";
import { isVeiled, presentMemory } from "./present";
import { findMemories, noSuchMemory } from "./record";

export async function getMemory(context: Context, storeName: string, id: string): Promise<MemoryDetail> {
  const { db, actor } = context;
  const store = await openStore(context, storeName, "recall");
  const viewpoint = { actor, store, now: new Date() };
  const [memory] = await findMemories(db, store.id, actor, [id]);
  if (!memory || isVeiled(memory, viewpoint)) throw noSuchMemory();
  const detail = { taint: "untrusted", memory: presentMemory(memory, viewpoint) } as const;
  if (!may(actor.role, "inspect")) return detail;

  const line = (await loadLines(db, [memory])).get(lineIdOf(memory));
  if (!line) throw noSuchMemory();
  const decisions = line.decisions.filter(({ memoryId }) => memoryId === id);
  const counted = new Set(unreverted(decisions));
  return {
    ...detail,
    written_confidence: memory.writtenConfidence,
    decisions: decisions.map((decision) => presentEntry(decision, !counted.has(decision))),
    versions: line.versions.map((version) => presentMemory(version, viewpoint)),
  };
}
