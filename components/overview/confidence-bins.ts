import type { Insights } from "@/lib/contract/census";
import { clearsFloor } from "@/lib/domain/floor";

const BINS = 20;
const BANDS_PER_BIN = 100 / BINS;

/** `below` is null for the last bin, which takes in 1. */
type Bin = { from: number; below: number | null; count: number; held: number };

export function binConfidences(histogram: Insights["histogram"], floor: number | null): Bin[] {
  const bins: Bin[] = Array.from({ length: BINS }, (_, index) => ({
    from: index / BINS,
    below: index === BINS - 1 ? null : (index + 1) / BINS,
    count: 0,
    held: 0,
  }));
  for (const { from, count } of histogram) {
    const bin = bins[Math.min(BINS - 1, Math.floor(Math.round(from * 100) / BANDS_PER_BIN))];
    if (!bin) continue;
    bin.count += count;
    if (!clearsFloor(from, floor)) bin.held += count;
  }
  return bins;
}
