import type { z } from "zod";
import {
  BatchedDecision,
  type Decided,
  type DecidedBatch,
  DecisionBatchInput,
  DecisionInput,
} from "@/lib/contract/decisions";
import { asItemError, type ErrorAnswer } from "@/lib/contract/errors";
import { parse } from "@/lib/contract/parse";
import type { Actor } from "@/lib/domain/roles";
import { requirePermission, requireStoreAccess } from "../access";
import { bumpScopesOf, changeStore } from "../change";
import type { Context } from "../context";
import { Draft } from "../lines/draft";
import { findMemories } from "../memories/record";
import { onlyResult } from "../only-result";
import { applyDecision } from "./apply-decision";

export type Wanted = z.output<typeof BatchedDecision>;

export async function decide(
  context: Context,
  storeName: string,
  memoryId: string,
  input: unknown,
): Promise<Decided> {
  requireStoreAccess(context.actor, storeName, "write");
  requireActionPermission(context.actor, input);
  const wanted = { ...parse(DecisionInput, input), memory_id: memoryId };
  return onlyResult(await decideMany(context, storeName, [wanted]));
}

export async function decideBatch(
  context: Context,
  storeName: string,
  input: unknown,
): Promise<DecidedBatch> {
  requireStoreAccess(context.actor, storeName, "write");
  const items = parse(DecisionBatchInput, input).decisions.map((item): Wanted | ErrorAnswer => {
    try {
      requireActionPermission(context.actor, item);
      return parse(BatchedDecision, item);
    } catch (error) {
      return asItemError(error);
    }
  });
  return { results: await decideMany(context, storeName, items) };
}

/** Whoever may write may challenge. Every other decision is a steward's, whatever else is wrong with it. */
function requireActionPermission(actor: Actor, input: unknown): void {
  const action = DecisionInput.shape.action.safeParse(Object(input).action);
  if (action.success && action.data !== "challenge") requirePermission(actor, "govern");
}

function decideMany(
  { db, actor }: Context,
  storeName: string,
  items: readonly (Wanted | ErrorAnswer)[],
): Promise<(Decided | ErrorAnswer)[]> {
  return changeStore(db, storeName, "shared", async (tx, store) => {
    const ids = items.flatMap((item) => ("error" in item ? [] : item.memory_id));
    // This first read only says which scopes to lock; the draft reads the rows again under that lock.
    const named = await findMemories(tx, store.id, actor, ids);
    const draft = new Draft(tx, store, await bumpScopesOf(tx, named));
    await draft.loadLinesOf(named);

    const deciding = { tx, actor, store, draft, now: new Date() };
    const results: (Decided | ErrorAnswer)[] = [];
    for (const item of items)
      results.push("error" in item ? item : await applyDecision(deciding, item).catch(asItemError));
    await draft.save();
    return results;
  });
}
