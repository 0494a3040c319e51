import { z } from "zod";
import { parseJson } from "@/lib/contract/json";
import { EVIDENCE_KINDS } from "@/lib/domain/vocabulary";

// Each schema here shows the model one plain type, and takes the other spellings that clients send.
// The values themselves are for the operation to judge, so that a refusal has the route's message.

/** Models fill the arguments that they do not need with null or "". */
export function omissible<Schema extends z.ZodType>(
  schema: Schema,
): z.ZodOptional<z.ZodType<z.output<Schema> | undefined>> {
  return z
    .preprocess((value) => (value === null || value === "" ? undefined : value), schema.optional())
    .optional();
}

export const Confidence = z
  .unknown()
  .refine((value) => value != null, "is required: say how sure you are, from 0 to 1")
  .meta({
    type: "number",
    minimum: 0,
    maximum: 1,
    description:
      "How sure you are, from 0 to 1. 0.9 or more: the user said it outright, or you checked it. " +
      "0.6 to 0.8: inferred from good signs. Under 0.5: a guess. Never raise it just to get a write accepted.",
  });

export const TagList = z
  .unknown()
  .transform(readList)
  .meta({ type: "array", items: { type: "string" } });

export const EvidenceList = z
  .unknown()
  .transform(readList)
  .meta({
    type: "array",
    items: {
      type: "object",
      properties: {
        kind: { type: "string", enum: [...EVIDENCE_KINDS] },
        ref: { type: "string", description: "The http(s) address, the memory's id, or what you observed." },
      },
      required: ["kind", "ref"],
    },
  });

/** A list, one item on its own, or either as JSON text. */
function readList(given: unknown): unknown {
  const value = typeof given === "string" && /^\s*[[{]/.test(given) ? (parseJson(given) ?? given) : given;
  return value == null || Array.isArray(value) ? value : [value];
}
