import { LABEL_MARK, storedTerms } from "./terms";

function countWords(body: string): { counts: Map<string, number>; total: number } {
  const words = storedTerms(body)
    .split(" ")
    .filter((term) => term !== "" && !term.startsWith(LABEL_MARK));
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return { counts, total: words.length };
}

/**
 * The share of their words that two texts have in common, from 0 to 1. Every word weighs the same, stop
 * words too, so a text that differs by one number, name or "not" is closest however rare that word is.
 */
export function likenessTo(body: string): (other: string) => number {
  const own = countWords(body);
  return (other) => {
    const { counts, total } = countWords(other);
    let shared = 0;
    for (const [word, count] of counts) shared += Math.min(count, own.counts.get(word) ?? 0);
    return (2 * shared) / (own.total + total || 1);
  };
}
