// biome-ignore-all lint/style/noNonNullAssertion: typed arrays, read within their bounds

/** A posting is a memory's position shifted left by this, plus how often it has the term. */
export const COUNT_BITS = 4;
export const COUNT_MASK = (1 << COUNT_BITS) - 1;

// Unknown to writers, so none can pick terms that pile up in one slot.
const SEEDS = Symbol.for("credence.seeds");
// One pair for the process: the dashboard's bundle has its own copy of this file, and reads the same indexes.
const shelf = globalThis as { [SEEDS]?: Int32Array };
shelf[SEEDS] ??= crypto.getRandomValues(new Int32Array(2));
const [SEED_LOW = 0, SEED_HIGH = 0] = shelf[SEEDS];

/** A 53-bit key that is never 0. The index holds these and no text, so erased words do not linger in it. */
export function keyOf(text: string, start = 0, end = text.length): number {
  let low = SEED_LOW;
  let high = SEED_HIGH;
  for (let at = start; at < end; at++) {
    const unit = text.charCodeAt(at);
    low = Math.imul(low ^ unit, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high + unit, 0x85ebca77);
    high ^= high >>> 13;
  }
  low = Math.imul(low ^ (end - start), 0xc2b2ae3d);
  return (high >>> 11) * 2 ** 32 + ((low ^ (low >>> 16)) >>> 0) || 1;
}

const NONE = new Int32Array(0);

/**
 * For each key, the positions that have it, in order. All lists share one array, each in a block that
 * moves to the end and doubles when full, so that a term costs a few numbers rather than an object.
 */
export class Postings {
  private keys = new Float64Array(16);
  private starts = new Int32Array(16);
  private lengths = new Int32Array(16);
  private keyCount = 0;
  private blocks = new Int32Array(64);
  private used = 0;

  get bytes(): number {
    return this.keys.length * 16 + this.blocks.byteLength;
  }

  /** Valid until the next `add`. */
  get(key: number): Int32Array {
    const slot = this.slotOf(key);
    const start = this.starts[slot]!;
    return this.keys[slot] === 0 ? NONE : this.blocks.subarray(start, start + this.lengths[slot]!);
  }

  /** How often the memory at a position has the key. */
  countAt(key: number, position: number): number {
    const postings = this.get(key);
    let low = 0;
    for (let high = postings.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (postings[middle]! >> COUNT_BITS < position) low = middle + 1;
      else high = middle;
    }
    return low < postings.length && postings[low]! >> COUNT_BITS === position
      ? postings[low]! & COUNT_MASK
      : 0;
  }

  /** Positions must come in rising order. */
  add(key: number, position: number): void {
    if (this.keyCount * 3 > this.keys.length * 2) this.growTable();
    const slot = this.slotOf(key);
    const length = this.lengths[slot]!;
    if (length === 0) {
      this.keys[slot] = key;
      this.keyCount++;
    } else {
      const last = this.starts[slot]! + length - 1;
      if (this.blocks[last]! >> COUNT_BITS === position) {
        if ((this.blocks[last]! & COUNT_MASK) < COUNT_MASK) this.blocks[last]!++;
        return;
      }
    }
    // Block sizes are powers of two, so such a length means that the block is full.
    if ((length & (length - 1)) === 0) this.moveBlock(slot, length);
    this.blocks[this.starts[slot]! + length] = (position << COUNT_BITS) | 1;
    this.lengths[slot] = length + 1;
  }

  private slotOf(key: number): number {
    const mask = this.keys.length - 1;
    let slot = (key >>> 0) & mask;
    while (this.keys[slot] !== 0 && this.keys[slot] !== key) slot = (slot + 1) & mask;
    return slot;
  }

  private moveBlock(slot: number, length: number): void {
    const size = Math.max(1, length * 2);
    if (this.used + size > this.blocks.length) this.repack(size);
    const start = this.starts[slot]!;
    this.blocks.copyWithin(this.used, start, start + length);
    this.starts[slot] = this.used;
    this.used += size;
  }

  /** Copies the lists to a larger array, leaving behind the blocks that they moved out of. */
  private repack(extra: number): void {
    const blockSize = (length: number): number => (length < 2 ? length : 2 ** (32 - Math.clz32(length - 1)));
    const needed = this.lengths.reduce((sum, length) => sum + blockSize(length), extra);
    const blocks = new Int32Array(Math.ceil(needed * 1.5) + 64);
    this.used = 0;
    this.lengths.forEach((length, slot) => {
      const start = this.starts[slot]!;
      for (let at = 0; at < length; at++) blocks[this.used + at] = this.blocks[start + at]!;
      this.starts[slot] = this.used;
      this.used += blockSize(length);
    });
    this.blocks = blocks;
  }

  private growTable(): void {
    const { keys, starts, lengths } = this;
    this.keys = new Float64Array(keys.length * 2);
    this.starts = new Int32Array(keys.length * 2);
    this.lengths = new Int32Array(keys.length * 2);
    keys.forEach((key, from) => {
      if (key === 0) return;
      const slot = this.slotOf(key);
      this.keys[slot] = key;
      this.starts[slot] = starts[from]!;
      this.lengths[slot] = lengths[from]!;
    });
  }
}
