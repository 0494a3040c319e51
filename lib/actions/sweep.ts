"use server";

import type { ActionResult } from "@/lib/contract/action-result";
import type { SweepInput, Swept } from "@/lib/contract/sweep";
import { sweepStore } from "@/lib/operations/sweep/sweep";
import { run } from "./run";

export async function sweepStoreAction(store: string, input: SweepInput): Promise<ActionResult<Swept>> {
  return run((context) => sweepStore(context, store, input));
}
