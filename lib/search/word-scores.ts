// biome-ignore-all lint/style/noNonNullAssertion: typed arrays, read within their bounds
import { COUNT_BITS, COUNT_MASK } from "./postings";
import { NO_NEIGHBOUR, type ScopeIndex } from "./scope-index";
import { BELOW_FLOOR, SERVED, type Visibility } from "./visibility";
import { WEIGHTS } from "./weights";

/** The bits of `hits`. A memory beside a below-floor match would match but for the floor. */
export const HIT = { own: 1, besideServed: 2, besideBelowFloor: 4 } as const;

export type Scope = { index: ScopeIndex; visibility: Visibility };

export type ScoredScope = Scope & {
  hits: Uint8Array;
  /** BM25 of the memory's own words. */
  words: Float32Array;
  /** For each term the better of its own score and any that a neighbour lends, summed. */
  withNeighbours: Float32Array;
};

/** BM25 over the scopes as one collection. Only served memories count or lend, so withheld ones sway nothing. */
export function scoreWords(scopes: readonly Scope[], termKeys: readonly number[]): ScoredScope[] {
  const served = scopes.reduce((sum, { visibility }) => sum + visibility.served, 0);
  const servedTerms = scopes.reduce((sum, { visibility }) => sum + visibility.servedTerms, 0);
  const meanTerms = servedTerms / served || 1;
  const rarities = termKeys.map((key) => {
    const having = scopes.reduce((sum, scope) => sum + countServed(scope, key), 0);
    return Math.log(1 + (served - having + 0.5) / (having + 0.5));
  });
  return scopes.map((scope) => scoreScope(scope, termKeys, rarities, meanTerms));
}

function countServed({ index, visibility: { states } }: Scope, key: number): number {
  const postings = index.postings.get(key);
  let count = 0;
  for (let at = 0; at < postings.length; at++) if (states[postings[at]! >> COUNT_BITS] === SERVED) count++;
  return count;
}

/** Marks a memory as matching, and those beside it. */
export function markHit({ index, visibility, hits }: ScoredScope, position: number): void {
  hits[position]! |= HIT.own;
  const state = visibility.states[position];
  if (state !== SERVED && state !== BELOW_FLOOR) return;
  const beside = state === SERVED ? HIT.besideServed : HIT.besideBelowFloor;
  const before = index.columns.previous[position]!;
  const after = index.columns.next[position]!;
  if (before !== NO_NEIGHBOUR) hits[before]! |= beside;
  if (after !== NO_NEIGHBOUR) hits[after]! |= beside;
}

function scoreScope(
  scope: Scope,
  termKeys: readonly number[],
  rarities: number[],
  meanTerms: number,
): ScoredScope {
  const { size, columns } = scope.index;
  const { previous, next, termCount } = columns;
  const { states } = scope.visibility;
  const { saturation, lengthNorm, toNext, toPrevious, secondStep } = WEIGHTS;
  const words = new Float32Array(size);
  const withNeighbours = new Float32Array(size);
  const scored = { ...scope, hits: new Uint8Array(size), words, withNeighbours };

  const best = new Float32Array(size);
  const touched = new Int32Array(size);
  let touchedCount = 0;

  function offer(position: number, score: number): void {
    if (best[position] === 0) touched[touchedCount++] = position;
    if (score > best[position]!) best[position] = score;
  }

  function lend(from: number, links: Int32Array, score: number): void {
    const first = links[from]!;
    if (first === NO_NEIGHBOUR) return;
    offer(first, score);
    const second = links[first]!;
    if (second !== NO_NEIGHBOUR) offer(second, score * secondStep);
  }

  termKeys.forEach((key, term) => {
    const postings = scope.index.postings.get(key);
    const weight = rarities[term]! * (saturation + 1);
    for (let at = 0; at < postings.length; at++) {
      const position = postings[at]! >> COUNT_BITS;
      const count = postings[at]! & COUNT_MASK;
      const length = 1 - lengthNorm + (lengthNorm * termCount[position]!) / meanTerms;
      const score = (weight * count) / (count + saturation * length);
      words[position]! += score;
      markHit(scored, position);
      offer(position, score);
      if (states[position] !== SERVED) continue;
      lend(position, next, score * toNext);
      lend(position, previous, score * toPrevious);
    }
    for (; touchedCount > 0; touchedCount--) {
      const position = touched[touchedCount - 1]!;
      withNeighbours[position]! += best[position]!;
      best[position] = 0;
    }
  });
  return scored;
}
