import type { Memory } from "@/lib/contract/memories";
import type { ScoreParts } from "@/lib/contract/recall";

type RankReason = { part: string; effect: string; text: string };

type Ranked = Pick<Memory, "bucket" | "importance">;

export function formatScore(value: number): string {
  return value > 0 && value < 0.005 ? "<0.01" : value.toFixed(2);
}

/** The parts of a score that counted, in words. */
export function reasonsForRank(parts: ScoreParts, memory: Ranked): RankReason[] {
  const shared = parts.matched_words.map((word) => `“${word}”`).join(", ");
  const added = [
    {
      part: "Words",
      value: parts.words,
      text: shared ? `It shares ${shared} with the turn.` : "It has a word related to one of the turn's.",
    },
    { part: "Neighbours", value: parts.neighbours, text: "It stands beside a match in its session." },
    { part: "Meaning", value: parts.meaning, text: "It is close to the turn in meaning." },
  ].filter(({ value }) => value > 0);
  const weights = [
    { part: "Label", value: parts.label, text: "The turn names the label or word that it opens with." },
    { part: "Date", value: parts.date, text: "The turn names its date." },
    { part: "When", value: parts.when, text: "The turn asks when, and it tells a time." },
    { part: "Question", value: parts.question, text: "It ends in a question, so is less likely the answer." },
    {
      part: "Importance",
      value: parts.importance,
      text: `Its importance of ${formatScore(memory.importance)} ${parts.importance > 1 ? "lifts" : "lowers"} it.`,
    },
    // A weight on nothing counts for nothing.
  ].filter(({ value }) => value !== 1 && added.length > 0);

  const reasons = [
    ...added.map(({ value, ...reason }) => ({ ...reason, effect: `+${formatScore(value)}` })),
    ...weights.map(({ value, ...reason }) => ({ ...reason, effect: `×${formatScore(value)}` })),
  ];
  if (memory.bucket === "user") {
    const text = "A user memory is a standing instruction: it always matches, and the best go in first.";
    reasons.push({ part: "Standing", effect: "", text });
  }
  if (added.length === 0) {
    const text = "Nothing in the turn scores it, so it ranks by importance and then by age.";
    reasons.push({ part: "Order", effect: "", text });
  }
  return reasons;
}
