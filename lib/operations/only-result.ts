import { CredenceError, type ErrorAnswer } from "@/lib/contract/errors";

/** A single change is a batch of one, whose failure is the request's. */
export function onlyResult<Result extends object>([result]: readonly (Result | ErrorAnswer)[]): Result {
  if (result === undefined) throw new Error("A batch of one gave no result.");
  if (!("error" in result)) return result;
  throw new CredenceError(result.error.code, result.error.message, result.error.details);
}
