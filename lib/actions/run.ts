import { currentContext } from "@/lib/auth/current";
import type { ActionResult } from "@/lib/contract/action-result";
import { CredenceError } from "@/lib/contract/errors";
import type { Context } from "@/lib/operations/context";
import { explainFailure } from "@/lib/operations/failure";
import { sharedServices } from "@/lib/services";

/** Runs an operation as the person who is signed in. */
export function run<Value>(operation: (context: Context) => Promise<Value>): Promise<ActionResult<Value>> {
  return attempt(async () => {
    const context = await currentContext();
    if (!context) throw new CredenceError("unauthenticated", "You are signed out. Sign in again.");
    return operation(context);
  });
}

/** For the few actions that need nobody to be signed in. */
export async function attempt<Value>(work: () => Promise<Value>): Promise<ActionResult<Value>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    return { ok: false, error: explainFailure(error, sharedServices().log).toJSON() };
  }
}
