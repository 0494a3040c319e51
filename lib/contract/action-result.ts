import type { ErrorBody } from "./errors";

/** A server action returns its expected failures, because Next hides the message of a thrown one. */
export type ActionResult<Value> = { ok: true; value: Value } | { ok: false; error: ErrorBody };
