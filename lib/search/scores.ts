// biome-ignore-all lint/style/noNonNullAssertion: typed arrays, read within their bounds
import { COUNT_BITS } from "./postings";
import type { ScopeIndex } from "./scope-index";
import { BELOW_FLOOR, SERVED } from "./visibility";
import { WEIGHTS } from "./weights";

/** The bits of `marks`. A memory beside a below-floor match would match but for the floor. */
export const MARK = {
  hit: 1,
  besideServed: 2,
  besideBelowFloor: 4,
  labelNamed: 8,
  tellsWhen: 16,
  openingNamed: 32,
} as const;

/** Scores are whole numbers of these, so that the loops over a common word's memories need no branch. */
export const POINT = 1 / 8192;

export function toPoints(score: number): number {
  return Math.ceil(score / POINT);
}

/** More points than one round can give. Each round counts from a new multiple, which spares clearing the last. */
const ROUND = 2 ** 20;

const SHARE_BITS = 10;
const share = (fraction: number): number => Math.round(fraction * 2 ** SHARE_BITS);
const TO_NEXT = share(WEIGHTS.toNext);
const TO_PREVIOUS = share(WEIGHTS.toPrevious);
const SECOND_STEP = share(WEIGHTS.secondStep);

/** By a memory's state: the mark that its match gives those beside it. */
const BESIDE = Uint8Array.from({ length: 4 }, (_, state) =>
  state === SERVED ? MARK.besideServed : state === BELOW_FLOOR ? MARK.besideBelowFloor : 0,
);

/** Kept from one search to the next, for each of its scopes: fresh memory costs more than the scoring. */
const rooms: ArrayBuffer[] = [];

function clearedRoom(slot: number, bytes: number): ArrayBuffer {
  const kept = rooms[slot];
  const room = kept && kept.byteLength >= bytes ? kept : new ArrayBuffer(Math.ceil(bytes * 1.25));
  rooms[slot] = room;
  new Uint8Array(room, 0, bytes).fill(0);
  return room;
}

/**
 * What one query gives each memory of a scope. Evidence comes in rounds, one for each word and one for
 * meaning. In a round a memory gets the better of its own score and any that a neighbour lends it.
 */
export class Scores {
  readonly marks: Uint8Array;
  /** The sum of all rounds, in points. */
  readonly relevance: Int32Array;
  /** The part of it that is the memory's own closeness. */
  readonly meaning = new Map<number, number>();
  /** A number of each kind for every memory, free for other use once the last round is over. */
  readonly spare: { positions: Int32Array; scores: Float32Array };

  private readonly previous: Int32Array;
  private readonly next: Int32Array;
  private readonly best: Int32Array;
  private roundStart = 0;

  constructor(
    readonly index: ScopeIndex,
    readonly states: Uint8Array,
    slot: number,
  ) {
    const { size, columns } = index;
    const buffer = clearedRoom(slot, size * 13);
    this.relevance = new Int32Array(buffer, 0, size);
    this.best = new Int32Array(buffer, size * 4, size);
    this.spare = { positions: this.best, scores: new Float32Array(buffer, size * 8, size) };
    this.marks = new Uint8Array(buffer, size * 12, size);
    this.previous = columns.previous;
    this.next = columns.next;
  }

  startRound(): void {
    this.roundStart = (this.roundStart + ROUND) % 2 ** 30;
    if (this.roundStart === 0) this.best.fill(0);
  }

  /** Only a served memory lends, so a withheld one sways nothing. */
  add(position: number, points: number): void {
    const { next, previous } = this;
    this.offer(position, points);
    const lent = points & -Number(this.states[position] === SERVED);
    // At the end of a session a memory is its own neighbour, and gains nothing by a smaller offer.
    const after = next[position]!;
    const toNext = (lent * TO_NEXT) >> SHARE_BITS;
    this.offer(after, toNext);
    this.offer(next[after]!, (toNext * SECOND_STEP) >> SHARE_BITS);
    const before = previous[position]!;
    const toPrevious = (lent * TO_PREVIOUS) >> SHARE_BITS;
    this.offer(before, toPrevious);
    this.offer(previous[before]!, (toPrevious * SECOND_STEP) >> SHARE_BITS);
  }

  addMeaning(position: number, points: number): void {
    this.meaning.set(position, points);
    this.add(position, points);
  }

  markHaving(key: number, mark: number): void {
    const postings = this.index.postings.get(key);
    for (let at = 0; at < postings.length; at++) this.marks[postings[at]! >> COUNT_BITS]! |= mark;
  }

  /** Marks a memory as matching, and those beside it. */
  markHit(position: number): void {
    const { marks } = this;
    const beside = BESIDE[this.states[position]!]!;
    marks[position]! |= MARK.hit;
    marks[this.previous[position]!]! |= beside;
    marks[this.next[position]!]! |= beside;
  }

  private offer(position: number, points: number): void {
    const soFar = atLeastZero(this.best[position]! - this.roundStart);
    const gain = atLeastZero(points - soFar);
    this.best[position] = this.roundStart + soFar + gain;
    this.relevance[position]! += gain;
  }
}

function atLeastZero(whole: number): number {
  return whole & ~(whole >> 31);
}
