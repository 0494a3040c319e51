import type { LanguageModelMiddleware } from "ai";
import type { Credence } from "./credence.js";
import type { Recalled, RecallFields } from "./types.js";

export type RecallCounts = Pick<
  Recalled,
  "confidence_floor" | "trusted_rows" | "below_floor_filtered" | "dropped" | "matching"
>;

export type MemoryOptions = RecallFields & {
  /** How long a turn waits for its note. The default is 2,000, and there is no second attempt. */
  timeoutMs?: number;
  onRecall?: (counts: RecallCounts, recalled: Recalled) => void | Promise<void>;
  /** Told why a turn goes on without memory. The default is `console.warn`. */
  onError?: (error: Error) => void | Promise<void>;
};

const LONGEST_QUERY = 32_000;

function warn(error: Error): void {
  console.warn(`This turn goes on without memory. ${error.message}`);
}

/** Recalls for the latest user message, and puts the note in front of it: memories never get a system prompt's authority. */
export function memoryMiddleware(credence: Credence, options: MemoryOptions = {}): LanguageModelMiddleware {
  const { timeoutMs = 2_000, onRecall, onError = warn, ...fields } = options;
  return {
    specificationVersion: "v3",
    async transformParams({ params }) {
      const { prompt, abortSignal: signal } = params;
      const at = prompt.findLastIndex(({ role }) => role === "user");
      const turn = prompt[at];
      if (turn?.role !== "user") return params;
      const text = turn.content.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");

      let recalled: Recalled;
      try {
        recalled = await credence.recall(text.slice(0, LONGEST_QUERY), fields, {
          timeoutMs,
          retries: 0,
          signal,
        });
      } catch (error) {
        signal?.throwIfAborted();
        await onError(error as Error);
        return params;
      }
      const { note, confidence_floor, trusted_rows, below_floor_filtered, dropped, matching } = recalled;
      await onRecall?.({ confidence_floor, trusted_rows, below_floor_filtered, dropped, matching }, recalled);
      if (!note) return params;
      // Some providers join a message's parts with nothing between them.
      const content = [{ type: "text" as const, text: `${note}\n\n` }, ...turn.content];
      return { ...params, prompt: prompt.with(at, { ...turn, content }) };
    },
  };
}
