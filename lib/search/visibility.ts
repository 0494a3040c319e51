// biome-ignore-all lint/style/noNonNullAssertion: typed arrays, read within their bounds
import { clearsFloor } from "@/lib/domain/floor";
import { COUNT_BITS } from "./postings";
import { FLAG, type Indexed, type ScopeIndex, tagKey } from "./scope-index";

/** Erased, or without the tags asked for. */
export const OUT_OF_SCOPE = 0;
export const SERVED = 1;
/** Withheld by the floor alone. */
export const BELOW_FLOOR = 2;
/** Withheld for another reason, or archival and not asked for. */
export const HIDDEN = 3;

export type Filter = {
  floor: number | null;
  now: number;
  tags: readonly string[];
  includeArchival: boolean;
  /** For a what-if: how memories, by their `seq`, would stand. */
  supposed?: ReadonlyMap<number, Pick<Indexed, "bars" | "confidence">>;
};

export type Visibility = { states: Uint8Array; served: number; servedTerms: number };

/** A visibility holds from the time that it was judged at until the next expiry. */
type Judged = Visibility & { from: number; until: number };

/** The last for each index, as most recalls of a subject ask for the same. */
const remembered = new WeakMap<ScopeIndex, { key: string; judged: Judged }>();

/** How one request sees each memory of a scope. */
export function visibilityOf(index: ScopeIndex, filter: Filter): Visibility {
  if (filter.supposed || filter.tags.length > 0) return judge(index, filter);
  const key = `${index.edits} ${filter.floor} ${filter.includeArchival}`;
  const last = remembered.get(index);
  if (last?.key === key && filter.now >= last.judged.from && filter.now < last.judged.until)
    return last.judged;
  const judged = judge(index, filter);
  remembered.set(index, { key, judged });
  return judged;
}

function judge(index: ScopeIndex, filter: Filter): Judged {
  const { expiresAt, termCount } = index.columns;
  const { flags, confidence } = columnsIf(index, filter.supposed);
  const { floor, now } = filter;
  const hiding = FLAG.barred | (filter.includeArchival ? 0 : FLAG.archival);
  const tags = new Set(filter.tags);

  // Holds each memory's count of the wanted tags, until its state takes that place.
  // The spare bytes let `countMatches` read it four at a time.
  const states = new Uint8Array(new ArrayBuffer(index.size + 3), 0, index.size);
  for (const tag of tags) {
    for (const posting of index.postings.get(tagKey(tag))) states[posting >> COUNT_BITS]!++;
  }

  const wantedTags = tags.size;
  let served = 0;
  let servedTerms = 0;
  let until = Number.POSITIVE_INFINITY;
  for (let position = 0; position < states.length; position++) {
    const flag = flags[position]!;
    if (expiresAt[position]! < until && expiresAt[position]! > now) until = expiresAt[position]!;
    if (flag & FLAG.erased || states[position] !== wantedTags) states[position] = OUT_OF_SCOPE;
    else if (flag & hiding || expiresAt[position]! <= now) states[position] = HIDDEN;
    else if (!clearsFloor(confidence[position]!, floor)) states[position] = BELOW_FLOOR;
    else {
      states[position] = SERVED;
      served++;
      servedTerms += termCount[position]!;
    }
  }
  return { states, served, servedTerms, from: now, until };
}

function columnsIf(
  index: ScopeIndex,
  supposed: Filter["supposed"],
): { flags: Uint8Array; confidence: Float64Array } {
  if (!supposed) return index.columns;
  const flags = index.columns.flags.slice();
  const confidence = index.columns.confidence.slice();
  for (const [seq, memory] of supposed) {
    const position = index.positionOf(seq);
    if (position === undefined) continue;
    flags[position] = (flags[position]! & ~FLAG.barred) | (memory.bars === 0 ? 0 : FLAG.barred);
    confidence[position] = memory.confidence ?? 0;
  }
  return { flags, confidence };
}
