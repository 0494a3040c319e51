import type { z } from "zod";
import { excerpt } from "@/lib/domain/characters";
import { CredenceError, invalidInput } from "./errors";

/** The input as its schema reads it, or an `invalid_input` that names the first bad field. */
export function parse<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const quick = schema.safeParse(input);
  if (quick.success) return quick.data;

  // A misspelt field also leaves the right one missing, and the misspelling is the cause.
  const unknown = quick.error.issues.find((issue) => issue.code === "unrecognized_keys");
  if (unknown) {
    const path = [...unknown.path, excerpt(unknown.keys[0] ?? "", 100).toWellFormed()];
    throw faultAt(path, "is not a known field; remove it or check its spelling");
  }
  // Only a failure pays for our own wording.
  const [issue] = (schema.safeParse(input, { error: describe }).error ?? quick.error).issues;
  if (!issue?.path.length) {
    throw new CredenceError("invalid_input", `The input ${issue?.message}.`, { field: "" });
  }
  throw faultAt(issue.path, issue.message);
}

function faultAt(path: PropertyKey[], problem: string): CredenceError {
  const { code, message } = invalidInput(path.join("."), problem);
  return new CredenceError(code, message, { field: String(path[0]), path });
}

const TYPE_NAMES: Record<string, string> = {
  string: "a string",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a JSON object",
};

function describe(issue: z.core.$ZodRawIssue): string {
  const items = issue.origin === "array" ? " items" : "";
  const verb = items ? "have" : "be";
  switch (issue.code) {
    case "invalid_type":
      return issue.input == null && issue.path?.length
        ? "is required"
        : `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
    case "invalid_value":
      return `must be one of: ${issue.values.join(", ")}`;
    case "too_big":
      return `must ${verb} at most ${issue.maximum}${items}`;
    case "too_small":
      return `must ${verb} at least ${issue.minimum}${items}`;
    default:
      return "is not valid";
  }
}
