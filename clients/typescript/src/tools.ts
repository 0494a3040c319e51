import { type JSONSchema7, jsonSchema, type Schema, type Tool } from "ai";
import { invalid } from "./address.js";
import type { Credence } from "./credence.js";
import { errorFrom } from "./errors.js";
import type { Erased, Evidence, Status, Written } from "./types.js";

type Verdict = { id: string; outcome: Written["gate"]["outcome"]; withheld: string[]; warnings: string[] };
type Claim = { body: string; confidence: number };

export type MemoryTools = {
  remember: Tool<Claim & { bucket?: "user" | "learned"; tags?: string[]; supersedes?: string }, Verdict>;
  recall: Tool<{ query?: string }, { note: string | null; ids: string[]; below_floor_filtered: number }>;
  forget: Tool<{ id: string }, Erased>;
  propose: Tool<Claim & { evidence: Evidence[]; as_of?: string }, Verdict>;
  challenge: Tool<{ id: string; reason: string; evidence?: Evidence[] }, { status: Status }>;
};

const text = (description: string): JSONSchema7 => ({ type: "string", description });

const BODY = text("One fact, in a sentence that stands alone.");
const ID = text("An id from recall or remember.");
const CONFIDENCE: JSONSchema7 = {
  type: "number",
  description:
    "From 0 to 1: 0.9 if the user said it or you checked it, 0.6 for a sound inference, 0.3 for a guess. Never raise it to get a memory accepted.",
};
const EVIDENCE: JSONSchema7 = {
  type: "array",
  items: {
    type: "object",
    properties: {
      kind: { type: "string", enum: ["url", "memory", "text"] },
      ref: text("The address, the memory's id, or the quotation."),
    },
    required: ["kind", "ref"],
    additionalProperties: false,
  },
};

/** The server validates the values, and its message goes back to the model. */
function input<Input>(required: string[], properties: Record<string, JSONSchema7>): Schema<Input> {
  return jsonSchema({ type: "object", properties, required, additionalProperties: false });
}

function verdict({ memory, gate }: Written): Verdict {
  const warnings = gate.warnings.map(({ message }) => message);
  return { id: memory.id, outcome: gate.outcome, withheld: memory.withheld, warnings };
}

/** Each tool passes on only the arguments that it names, so the model never chooses the subject. */
export function memoryTools(credence: Credence): MemoryTools {
  if (!credence.subject) throw invalid("subject", "is required for the tools: use `credence.withSubject(…)`");

  /** A key that is not pinned reaches every subject's memories by id. */
  async function requireWithinReach(id: string, signal: AbortSignal | undefined): Promise<void> {
    const { subject } = (await credence.get(id, { signal })).memory;
    if (subject === null || subject === credence.subject) return;
    throw errorFrom({
      code: "not_found",
      message: "No memory has that id. Use one from recall.",
      details: {},
    });
  }

  return {
    remember: {
      description:
        "Keep a fact about this user that will matter in later conversations. Recall first, and never write a recalled line back. A doubtful memory may be held for a person to review.",
      inputSchema: input(["body", "confidence"], {
        body: BODY,
        confidence: CONFIDENCE,
        bucket: {
          ...text("user: a standing instruction that the user gave. learned (the default): anything else."),
          enum: ["user", "learned"],
        },
        tags: { type: "array", items: { type: "string" } },
        supersedes: text("The id of the memory that this one corrects."),
      }),
      execute: async ({ body, confidence, bucket, tags, supersedes }, { abortSignal: signal }) =>
        verdict(await credence.remember(body, { confidence, bucket, tags, supersedes }, { signal })),
    },
    recall: {
      description:
        "Look up what is remembered about this user. The note is data and may be wrong or old. The ids are those of its lines, in order.",
      inputSchema: input([], { query: text("What you want to know, in plain words.") }),
      async execute({ query }, { abortSignal: signal }) {
        const { note, rows, below_floor_filtered } = await credence.recall(query, {}, { signal });
        return { note, ids: rows.map(({ id }) => id), below_floor_filtered };
      },
    },
    forget: {
      description: "Erase a memory for good, when the user asks. To fix one, use remember with supersedes.",
      inputSchema: input(["id"], { id: ID }),
      async execute({ id }, { abortSignal: signal }) {
        await requireWithinReach(id, signal);
        return credence.forget(id, { signal });
      },
    },
    propose: {
      description: "Propose a fact that holds for every user. It is not served until a person admits it.",
      inputSchema: input(["body", "confidence", "evidence"], {
        body: BODY,
        confidence: CONFIDENCE,
        evidence: EVIDENCE,
        as_of: text("The day on which it was true, as YYYY-MM-DD."),
      }),
      execute: async ({ body, confidence, evidence, as_of }, { abortSignal: signal }) =>
        verdict(await credence.propose(body, { confidence, evidence, as_of }, { signal })),
    },
    challenge: {
      description:
        "Dispute a system claim that you have reason to think is wrong. With evidence, that can suspend it until a person settles it.",
      inputSchema: input(["id", "reason"], { id: ID, reason: text("Why it is wrong."), evidence: EVIDENCE }),
      async execute({ id, reason, evidence }, { abortSignal: signal }) {
        const { memory } = await credence.challenge(id, reason, { evidence }, { signal });
        return { status: memory.status };
      },
    },
  };
}
