// biome-ignore-all lint/style/noNonNullAssertion: typed arrays, read within their bounds
import { byRank, importanceWeight, type Match, type Shape } from "@/lib/domain/selection";
import { BUCKETS } from "@/lib/domain/vocabulary";
import { dateWeight, type Period } from "./dates";
import { FLAG } from "./scope-index";
import { MARK, POINT, type Scores } from "./scores";
import { BELOW_FLOOR, OUT_OF_SCOPE, SERVED } from "./visibility";
import { WEIGHTS } from "./weights";

export type Found = Match & { scope: number; position: number };

/** Some of a scope's matches, newest first, and how many of all its matches the floor alone withholds. */
export type Matches = { positions: Int32Array; scores: Float32Array; belowFloor: number };

export const labelWeight = (marks: number): number =>
  marks & MARK.labelNamed ? WEIGHTS.labelNamed : marks & MARK.openingNamed ? WEIGHTS.openingNamed : 1;
export const whenWeight = (marks: number): number => (marks & MARK.tellsWhen ? WEIGHTS.tellsWhen : 1);
export const questionWeight = (flags: number): number => (flags & FLAG.asks ? WEIGHTS.asks : 1);

// The loops below run over every memory, where a branch costs more than all else. So they look up.

function table(length: number, entry: (key: number) => number): Float32Array {
  return Float32Array.from({ length }, (_, key) => entry(key));
}

const BY_MARKS = table(256, (marks) => labelWeight(marks) * whenWeight(marks));
const BY_FLAGS = table(256, (flags) => questionWeight(flags) * POINT);
const ALWAYS_HIT = Uint8Array.from(
  table(256, (flags) => (BUCKETS[flags & FLAG.bucket] === "user" ? MARK.hit : 0)),
);

const FATE = { served: 1, withheld: 2, belowFloor: 4 };
const MATCH_MARKS = MARK.hit | MARK.besideServed | MARK.besideBelowFloor;

/** By state and marks. */
const FATES = Uint8Array.from(
  table(32, (key) => {
    const state = key >> 3;
    const marks = key & (state === BELOW_FLOOR ? MATCH_MARKS : MARK.hit | MARK.besideServed);
    if (state === OUT_OF_SCOPE || marks === 0) return 0;
    return state === SERVED ? FATE.served : FATE.withheld | (state === BELOW_FLOOR ? FATE.belowFloor : 0);
  }),
);

export function gatherMatches(
  scope: Scores,
  kind: "served" | "withheld",
  matchAll: boolean,
  periods: readonly Period[],
): Matches {
  const { states, marks, relevance } = scope;
  const { flags, importance, observedAt } = scope.index.columns;
  // A recall takes only the served ones, and may have the room that scoring has finished with.
  const { positions, scores } =
    kind === "served"
      ? scope.spare
      : { positions: new Int32Array(states.length), scores: new Float32Array(states.length) };
  const everyHit = matchAll ? MARK.hit : 0;
  const shift = 31 - Math.clz32(FATE[kind]);
  const [matchMarks, alwaysHit, fates, byMarks, byFlags] = [
    MATCH_MARKS,
    ALWAYS_HIT,
    FATES,
    BY_MARKS,
    BY_FLAGS,
  ];
  let count = 0;
  let belowFloor = 0;
  for (let position = states.length - 1; position >= 0; position--) {
    const hits = (marks[position]! & matchMarks) | alwaysHit[flags[position]!]! | everyHit;
    const fate = fates[(states[position]! << 3) | hits]!;
    positions[count] = position;
    count += (fate >> shift) & 1;
    belowFloor += fate >> 2;
  }
  for (let at = 0; at < count; at++) {
    const position = positions[at]!;
    const weight =
      importanceWeight(importance[position]!) * byMarks[marks[position]!]! * byFlags[flags[position]!]!;
    scores[at] = relevance[position]! * weight;
  }
  if (periods.length > 0) {
    for (let at = 0; at < count; at++) scores[at]! *= dateWeight(periods, observedAt[positions[at]!]!);
  }
  return { positions: positions.subarray(0, count), scores, belowFloor };
}

/** The best of each scope's matches, without sorting them all. */
export function bestOf(
  scopes: readonly Scores[],
  matches: readonly Matches[],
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

  for (const [scope, { positions, scores }] of matches.entries()) {
    const { columns } = scopes[scope]!.index;
    next.scope = scope;
    for (let at = 0; at < positions.length; at++) {
      if (scores[at]! < toBeat) continue;
      const position = positions[at]!;
      next.bucket = BUCKETS[columns.flags[position]! & FLAG.bucket]!;
      next.telemetry = (columns.flags[position]! & FLAG.telemetry) !== 0;
      next.characters = columns.characters[position]!;
      if (!wanted(next)) continue;
      next.position = position;
      next.score = scores[at]!;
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
