// biome-ignore-all lint/style/noNonNullAssertion: typed arrays, read within their bounds
import { type BestMatches, byRank, importanceWeight, type Match, type Shape } from "@/lib/domain/selection";
import { BUCKETS } from "@/lib/domain/vocabulary";
import { keyOf } from "./postings";
import { FLAG, type ScopeIndex } from "./scope-index";
import { isMeaningful, searchWords } from "./terms";
import { BELOW_FLOOR, type Filter, OUT_OF_SCOPE, SERVED, visibilityOf } from "./visibility";
import { HIT, type ScoredScope, scoreWords } from "./word-scores";

export type Signals = { words: number; neighbours: number; meaning: number; label: number; date: number };
export type Found = Match & { scope: number; position: number };

export type SearchResult = {
  /** How many matches may be served, and how many more the floor alone withholds. */
  served: number;
  belowFloor: number;
  bestServed: BestMatches<Found>;
  bestWithheld: BestMatches<Found>;
  signalsOf(found: Found): Signals;
};

const USER = BUCKETS.indexOf("user");

/** Matches and scores a query. The result reads the indexes, so use it before they next change. */
export function search(indexes: readonly ScopeIndex[], query: string, filter: Filter): SearchResult {
  const termKeys = searchWords(query)
    .filter(isMeaningful)
    .map(({ term }) => keyOf(term));
  const scopes = scoreWords(
    indexes.map((index) => ({ index, visibility: visibilityOf(index, filter) })),
    termKeys,
  );
  const matches = scopes.map((scope) => gatherMatches(scope, query.trim() === ""));

  return {
    served: matches.reduce((sum, { served }) => sum + served.length, 0),
    belowFloor: matches.reduce((sum, { belowFloor }) => sum + belowFloor, 0),
    bestServed: (limit, wanted) =>
      best(
        scopes,
        matches.map(({ served }) => served),
        limit,
        wanted,
      ),
    bestWithheld: (limit, wanted) =>
      best(
        scopes,
        matches.map(({ withheld }) => withheld),
        limit,
        wanted,
      ),
    signalsOf({ scope, position }) {
      const words = scopes[scope]!.words[position]!;
      const neighbours = Math.max(0, scopes[scope]!.withNeighbours[position]! - words);
      return { words, neighbours, meaning: 0, label: 1, date: 1 };
    },
  };
}

type Matches = { served: Int32Array; withheld: Int32Array; belowFloor: number };

function gatherMatches({ index, visibility: { states }, hits }: ScoredScope, matchAll: boolean): Matches {
  const { flags } = index.columns;
  // Served matches fill it from the front, and withheld ones from the back.
  const positions = new Int32Array(index.size);
  let served = 0;
  let firstWithheld = index.size;
  let belowFloor = 0;
  for (let position = index.size - 1; position >= 0; position--) {
    const state = states[position];
    const hit = hits[position]! & (state === BELOW_FLOOR ? ~0 : ~HIT.besideBelowFloor);
    if (state === OUT_OF_SCOPE || !(hit || matchAll || (flags[position]! & FLAG.bucket) === USER)) continue;
    if (state === SERVED) positions[served++] = position;
    else positions[--firstWithheld] = position;
    if (state === BELOW_FLOOR) belowFloor++;
  }
  return { served: positions.subarray(0, served), withheld: positions.subarray(firstWithheld), belowFloor };
}

function best(
  scopes: ScoredScope[],
  among: Int32Array[],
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

  for (const [scope, { index, withNeighbours }] of scopes.entries()) {
    const { columns } = index;
    const positions = among[scope]!;
    next.scope = scope;
    for (let at = 0; at < positions.length; at++) {
      const position = positions[at]!;
      const score = withNeighbours[position]! * importanceWeight(columns.importance[position]!);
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
