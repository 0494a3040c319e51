// biome-ignore-all lint/style/noNonNullAssertion: typed arrays, read within their bounds
import { byRank, importanceWeight, type Match, type Shape } from "@/lib/domain/selection";
import { BUCKETS } from "@/lib/domain/vocabulary";
import { dateWeight, type Period } from "./dates";
import { FLAG } from "./scope-index";
import { MARK, type Scores } from "./scores";
import { BELOW_FLOOR, OUT_OF_SCOPE, SERVED } from "./visibility";
import { WEIGHTS } from "./weights";

export type Found = Match & { scope: number; position: number };

/** Positions, newest first. */
export type Matches = { served: Int32Array; withheld: Int32Array; belowFloor: number };

const USER = BUCKETS.indexOf("user");
const MATCHING = MARK.hit | MARK.besideServed;

export function gatherMatches({ index, states, marks }: Scores, matchAll: boolean): Matches {
  const { flags } = index.columns;
  // Served matches fill it from the front, and withheld ones from the back.
  const positions = new Int32Array(index.size);
  let served = 0;
  let firstWithheld = index.size;
  let belowFloor = 0;
  for (let position = index.size - 1; position >= 0; position--) {
    const state = states[position];
    const hit = marks[position]! & (state === BELOW_FLOOR ? MATCHING | MARK.besideBelowFloor : MATCHING);
    if (state === OUT_OF_SCOPE || !(hit || matchAll || (flags[position]! & FLAG.bucket) === USER)) continue;
    if (state === SERVED) positions[served++] = position;
    else positions[--firstWithheld] = position;
    if (state === BELOW_FLOOR) belowFloor++;
  }
  return {
    served: positions.subarray(0, served),
    withheld: positions.subarray(firstWithheld).reverse(),
    belowFloor,
  };
}

export const labelWeight = (marks: number): number => (marks & MARK.labelNamed ? WEIGHTS.labelNamed : 1);
export const whenWeight = (marks: number): number => (marks & MARK.tellsWhen ? WEIGHTS.tellsWhen : 1);
export const questionWeight = (flags: number): number => (flags & FLAG.asks ? WEIGHTS.asks : 1);

/** The best of the given positions of each scope, without sorting them all. */
export function bestOf(
  scopes: readonly Scores[],
  among: readonly Int32Array[],
  periods: readonly Period[],
  limit: number,
  wanted: (shape: Shape) => boolean,
): Found[] {
  const kept: Found[] = [];
  // One object is filled again for each match, and copied only when the match is kept.
  const next: Found = {
    scope: 0,
    position: 0,
    seq: 0,
    score: 0,
    importance: 0,
    observedAt: 0,
    bucket: "user",
    telemetry: false,
    characters: 0,
  };
  let toBeat = Number.NEGATIVE_INFINITY;

  for (const [scope, { index, relevance, marks }] of scopes.entries()) {
    const { columns } = index;
    const positions = among[scope]!;
    next.scope = scope;
    for (let at = 0; at < positions.length; at++) {
      const position = positions[at]!;
      let score = relevance[position]! * importanceWeight(columns.importance[position]!);
      score *=
        labelWeight(marks[position]!) *
        whenWeight(marks[position]!) *
        questionWeight(columns.flags[position]!);
      if (periods.length > 0) score *= dateWeight(periods, columns.observedAt[position]!);
      if (score < toBeat) continue;
      next.bucket = BUCKETS[columns.flags[position]! & FLAG.bucket]!;
      next.telemetry = (columns.flags[position]! & FLAG.telemetry) !== 0;
      next.characters = columns.characters[position]!;
      if (!wanted(next)) continue;
      next.position = position;
      next.score = score;
      next.seq = columns.seq[position]!;
      next.importance = columns.importance[position]!;
      next.observedAt = columns.observedAt[position]!;

      let place = kept.length;
      while (place > 0 && byRank(next, kept[place - 1]!) < 0) place--;
      if (place >= limit) continue;
      kept.splice(place, 0, { ...next });
      if (kept.length > limit) kept.pop();
      if (kept.length === limit) toBeat = kept[limit - 1]!.score;
    }
  }
  return kept;
}
