"use server";

import type { ActionResult } from "@/lib/contract/action-result";
import type { Quarantined, QuarantineInput } from "@/lib/contract/quarantines";
import { quarantineAuthor } from "@/lib/operations/quarantines/create";
import { liftQuarantine } from "@/lib/operations/quarantines/lift";
import { run } from "./run";

export async function quarantineAction(
  store: string,
  input: QuarantineInput,
): Promise<ActionResult<Quarantined>> {
  return run((context) => quarantineAuthor(context, store, input));
}

export async function liftQuarantineAction(store: string, id: string): Promise<ActionResult<void>> {
  return run((context) => liftQuarantine(context, store, id));
}
