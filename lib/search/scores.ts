// biome-ignore-all lint/style/noNonNullAssertion: typed arrays, read within their bounds
import { COUNT_BITS } from "./postings";
import { NO_NEIGHBOUR, type ScopeIndex } from "./scope-index";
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
  /** The sum of all rounds. */
  readonly relevance: Float32Array;
  /** The part of it that is the memory's own closeness. */
  readonly meaning = new Map<number, number>();

  private readonly previous: Int32Array;
  private readonly next: Int32Array;
  private readonly round: Float32Array;
  private readonly touched: Int32Array;
  private touchedCount = 0;

  constructor(
    readonly index: ScopeIndex,
    readonly states: Uint8Array,
    slot: number,
  ) {
    const { size, columns } = index;
    const buffer = clearedRoom(slot, size * 13);
    this.relevance = new Float32Array(buffer, 0, size);
    this.round = new Float32Array(buffer, size * 4, size);
    this.touched = new Int32Array(buffer, size * 8, size);
    this.marks = new Uint8Array(buffer, size * 12, size);
    this.previous = columns.previous;
    this.next = columns.next;
  }

  /** A number of each kind for every memory, free for other use once the last round has ended. */
  get spare(): { positions: Int32Array; scores: Float32Array } {
    return { positions: this.touched, scores: this.round };
  }

  /** Only a served memory lends, so a withheld one sways nothing. */
  add(position: number, score: number): void {
    this.offer(position, score);
    if (this.states[position] !== SERVED) return;
    this.lend(position, this.next, score * WEIGHTS.toNext);
    this.lend(position, this.previous, score * WEIGHTS.toPrevious);
  }

  addMeaning(position: number, score: number): void {
    this.meaning.set(position, score);
    this.add(position, score);
  }

  /** Ends a round. */
  settle(): void {
    const { relevance, round, touched } = this;
    for (let at = 0; at < this.touchedCount; at++) {
      const position = touched[at]!;
      relevance[position]! += round[position]!;
      round[position] = 0;
    }
    this.touchedCount = 0;
  }

  markHaving(key: number, mark: number): void {
    const postings = this.index.postings.get(key);
    for (let at = 0; at < postings.length; at++) this.marks[postings[at]! >> COUNT_BITS]! |= mark;
  }

  /** Marks a memory as matching, and those beside it. */
  markHit(position: number): void {
    const { marks } = this;
    marks[position]! |= MARK.hit;
    const state = this.states[position];
    if (state !== SERVED && state !== BELOW_FLOOR) return;
    const beside = state === SERVED ? MARK.besideServed : MARK.besideBelowFloor;
    const before = this.previous[position]!;
    const after = this.next[position]!;
    if (before !== NO_NEIGHBOUR) marks[before]! |= beside;
    if (after !== NO_NEIGHBOUR) marks[after]! |= beside;
  }

  private lend(from: number, links: Int32Array, score: number): void {
    const first = links[from]!;
    if (first === NO_NEIGHBOUR) return;
    this.offer(first, score);
    const second = links[first]!;
    if (second !== NO_NEIGHBOUR) this.offer(second, score * WEIGHTS.secondStep);
  }

  private offer(position: number, score: number): void {
    const best = this.round[position]!;
    if (score <= best) return;
    if (best === 0) this.touched[this.touchedCount++] = position;
    this.round[position] = score;
  }
}
