"use server";

import type { ActionResult } from "@/lib/contract/action-result";
import type { BatchedDecision, DecidedBatch } from "@/lib/contract/decisions";
import { decideBatch } from "@/lib/operations/decisions/decide";
import { run } from "./run";

export async function decideBatchAction(
  store: string,
  decisions: BatchedDecision[],
): Promise<ActionResult<DecidedBatch>> {
  return run((context) => decideBatch(context, store, { decisions }));
}
