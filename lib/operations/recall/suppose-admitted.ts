import { CredenceError } from "@/lib/contract/errors";
import { type Decision, deriveLine } from "@/lib/domain/standing";
import { readStore } from "../access";
import type { Context } from "../context";
import { loadLines } from "../lines/load";
import { findMemories, type MemoryRecord } from "../memories/record";

/** Every version of these claims' lines, by `seq`, as it would stand if they were admitted. */
export async function supposeAdmitted(
  { db, actor }: Context,
  storeName: string,
  ids: readonly string[],
): Promise<Map<number, MemoryRecord>> {
  const store = await readStore(db, storeName);
  const claims = (await findMemories(db, store.id, actor, ids)).filter(({ bucket }) => bucket === "system");
  if (claims.length < new Set(ids).size) {
    throw new CredenceError(
      "not_found",
      "`what_if.admit` has an id that is not a system claim of this store.",
      {
        field: "what_if",
      },
    );
  }
  const admissions = claims.map(
    ({ id }): Decision => ({
      id: `supposed ${id}`,
      memoryId: id,
      action: "admit",
      actorId: actor.id,
      confidence: null,
      tier: null,
      decisionId: null,
      suspends: null,
    }),
  );
  const lines = [...(await loadLines(db, claims)).values()];
  const supposed = lines.flatMap(({ versions, decisions }) =>
    deriveLine(versions, [...decisions, ...admissions], store),
  );
  return new Map(supposed.map((version) => [version.seq, version]));
}
