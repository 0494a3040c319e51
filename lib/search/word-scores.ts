// biome-ignore-all lint/style/noNonNullAssertion: typed arrays, read within their bounds
import { COUNT_BITS, COUNT_MASK, keyOf } from "./postings";
import { kindredKey } from "./scope-index";
import { type Scores, toPoints } from "./scores";
import { synonymsOf } from "./synonyms";
import { SERVED } from "./visibility";
import { WEIGHTS } from "./weights";

/** The served memories of all the scopes, which BM25 treats as one collection. */
export type Collection = { served: number; meanTerms: number };

/** One way to have a query's word. The first is the word itself, and the only one that makes a match. */
type Form = { key: number; weight: number; lends: boolean };

const KNOWN_POINTS = new Int32Array(64 << COUNT_BITS);

/** Scores each word in a round of its own. What it returns gives a memory's own part of that, in points. */
export function scoreWords(
  scopes: readonly Scores[],
  terms: readonly string[],
  { served, meanTerms }: Collection,
): (scope: Scores, position: number) => number {
  const words = terms.map((term) => formsOf(term, scopes, served));
  for (const scope of scopes) {
    for (const forms of words) {
      scope.startRound();
      for (const form of forms) scoreForm(scope, form, meanTerms, form === forms[0]);
    }
  }

  return ({ index }, position) => {
    const relativeLength = index.columns.termCount[position]! / meanTerms;
    const scoreOf = ({ key, weight }: Form): number =>
      toPoints(weight * saturate(index.postings.countAt(key, position), relativeLength));
    return words.reduce((sum, forms) => sum + Math.max(...forms.map(scoreOf)), 0);
  };
}

function formsOf(term: string, scopes: readonly Scores[], served: number): Form[] {
  const having = (key: number): number => scopes.reduce((sum, scope) => sum + countServed(scope, key), 0);
  const rarity = (count: number): number => Math.log(1 + (served - count + 0.5) / (count + 0.5));
  const form = (key: number, count: number, share: number): Form => ({
    key,
    weight: share * rarity(count),
    lends: count < WEIGHTS.commonCount || count < served * WEIGHTS.commonShare,
  });
  const listed = (key: number): number =>
    scopes.reduce((sum, { index }) => sum + index.postings.get(key).length, 0);

  const key = keyOf(term);
  const exact = having(key);
  const kindred = kindredKey(term, 0, term.length);
  const related = synonymsOf(term).map((synonym) => keyOf(synonym));
  if (kindred !== 0 && listed(kindred) > listed(key)) related.push(kindred);
  // A related word is never taken for rarer than the word itself, so it never outscores it.
  return [
    form(key, exact, 1),
    ...related.map((other) => form(other, Math.max(exact, having(other)), WEIGHTS.relatedWord)),
  ];
}

function countServed({ index, states }: Scores, key: number): number {
  const postings = index.postings.get(key);
  const [shift, served] = [COUNT_BITS, SERVED];
  let count = 0;
  for (let at = 0; at < postings.length; at++)
    count += ((states[postings[at]! >> shift]! ^ served) - 1) >>> 31;
  return count;
}

function scoreForm(scope: Scores, { key, weight, lends }: Form, meanTerms: number, matches: boolean): void {
  const { points } = scope;
  const { termCount } = scope.index.columns;
  const postings = scope.index.postings.get(key);
  const [shift, countMask] = [COUNT_BITS, COUNT_MASK];
  // Few pairs of count and length occur, so each is worked out once.
  const known = KNOWN_POINTS.fill(0);
  for (let at = 0; at < postings.length; at++) {
    const count = postings[at]! & countMask;
    const length = termCount[postings[at]! >> shift]!;
    const pair = (length << shift) | count;
    let each = pair < known.length ? known[pair]! : 0;
    if (each === 0) {
      each = toPoints(weight * saturate(count, length / meanTerms)) | 0;
      if (pair < known.length) known[pair] = each;
    }
    points[at] = each;
  }
  if (lends) scope.add(postings, points);
  else scope.addOwn(postings, points);
  if (matches) scope.markHits(postings);
}

/** BM25's part for how often a memory has a word. */
function saturate(count: number, relativeLength: number): number {
  const { saturation, lengthNorm } = WEIGHTS;
  return (count * (saturation + 1)) / (count + saturation * (1 - lengthNorm + lengthNorm * relativeLength));
}
