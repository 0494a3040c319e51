"use server";

import type { ActionResult } from "@/lib/contract/action-result";
import type { Decided, DecisionInput } from "@/lib/contract/decisions";
import type { WriteInput, Written } from "@/lib/contract/writes";
import { decide } from "@/lib/operations/decisions/decide";
import { writeMemory } from "@/lib/operations/memories/write";
import { run } from "./run";

export async function writeMemoryAction(store: string, input: WriteInput): Promise<ActionResult<Written>> {
  return run((context) => writeMemory(context, store, input));
}

export async function decideAction(
  store: string,
  id: string,
  input: DecisionInput,
): Promise<ActionResult<Decided>> {
  return run((context) => decide(context, store, id, input));
}
