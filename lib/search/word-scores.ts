// biome-ignore-all lint/style/noNonNullAssertion: typed arrays, read within their bounds
import { COUNT_BITS, COUNT_MASK, keyOf } from "./postings";
import { kindredKey } from "./scope-index";
import type { Scores } from "./scores";
import { SERVED } from "./visibility";
import { WEIGHTS } from "./weights";

/** The served memories of all the scopes, which BM25 treats as one collection. */
export type Collection = { served: number; meanTerms: number };

const NONE = new Int32Array(0);

/** A shared word makes a match. A kindred word only adds to the score of one. */
export function scoreWords(
  scopes: readonly Scores[],
  terms: readonly string[],
  { served, meanTerms }: Collection,
): void {
  const rarityOf = (key: number): number => {
    const having = scopes.reduce((sum, scope) => sum + countServed(scope, key), 0);
    return Math.log(1 + (served - having + 0.5) / (having + 0.5));
  };

  for (const term of terms) {
    const key = keyOf(term);
    const kindred = kindredKey(term, 0, term.length);
    const rarity = rarityOf(key);
    const kindredRarity = kindred === 0 ? 0 : rarityOf(kindred) * WEIGHTS.kindredWord;
    for (const scope of scopes) {
      const exact = scope.index.postings.get(key);
      const alike = kindred === 0 ? NONE : scope.index.postings.get(kindred);
      scoreTerm(scope, exact, NONE, rarity, meanTerms);
      if (alike.length > exact.length) scoreTerm(scope, alike, exact, kindredRarity, meanTerms);
      for (let at = 0; at < exact.length; at++) scope.markHit(exact[at]! >> COUNT_BITS);
      scope.settle();
    }
  }
}

function countServed({ index, states }: Scores, key: number): number {
  const postings = index.postings.get(key);
  let count = 0;
  for (let at = 0; at < postings.length; at++)
    count += Number(states[postings[at]! >> COUNT_BITS] === SERVED);
  return count;
}

/** `except` is a part of `postings`, in the same order. */
function scoreTerm(
  scope: Scores,
  postings: Int32Array,
  except: Int32Array,
  rarity: number,
  meanTerms: number,
): void {
  const { saturation, lengthNorm } = WEIGHTS;
  const { termCount } = scope.index.columns;
  const weight = rarity * (saturation + 1);
  const base = saturation * (1 - lengthNorm);
  const perTerm = (saturation * lengthNorm) / meanTerms;
  for (let at = 0, skipped = 0; at < postings.length; at++) {
    const position = postings[at]! >> COUNT_BITS;
    const count = postings[at]! & COUNT_MASK;
    if (skipped < except.length && except[skipped]! >> COUNT_BITS === position) skipped++;
    else scope.addWord(position, (weight * count) / (count + base + perTerm * termCount[position]!));
  }
}
