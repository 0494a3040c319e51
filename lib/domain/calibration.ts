import { clearsFloor } from "./floor";
import type { Standing } from "./standing";

/** No suggestion rests on fewer reviews. */
export const MIN_REVIEWS = 20;
/** The share of what clears a suggested floor that stewards are shown to keep. */
export const TARGET_SHARE = 0.8;
/** A floor is not put under a band on the word of a stray review or two. */
const MIN_BAND_REVIEWS = 5;
/** How far claims must outrun the best reading of their record. Without it, 99 of 100 at 1.0 would be capped. */
export const OVERCLAIM_MARGIN = 0.1;
const LOWEST_CONFIDENT_CLAIM = 0.5;
const Z_95 = 1.96;
const BAND_STARTS = [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];

/** So many memories with one claim and one verdict. */
export type Reviews = { claim: number | null; kept: boolean; count: number };

/** `low` and `high` bound the true share kept, with 95% confidence. */
export type Tally = { reviewed: number; kept: number; not_kept: number; low: number; high: number };
export type Band = Tally & { from: number; to: number; mean_claim: number };

export const FINDINGS = ["too_few", "consistent", "overconfident"] as const;
type Assessment = {
  finding: (typeof FINDINGS)[number];
  sample: Tally & { from: number; mean_claim: number | null };
  cap: number | null;
};

export const FLOOR_FINDINGS = ["too_few", "not_shown", "suggested"] as const;
type FloorSuggestion = {
  finding: (typeof FLOOR_FINDINGS)[number];
  value: number | null;
  sample: Tally;
};

/** Null where no steward's verdict stands. */
export function wasKept(
  { status, assessed, confidence }: Pick<Standing, "status" | "assessed" | "confidence">,
  floor: number | null,
): boolean | null {
  if (status === "rejected") return false;
  if (status === "admitted" || status === "suspended") return true;
  return assessed ? clearsFloor(confidence, floor) : null;
}

function size(reviews: readonly Reviews[]): number {
  return reviews.reduce((sum, { count }) => sum + count, 0);
}

/** Wilson's score interval, which stays honest for small samples and for shares near 0 or 1. */
export function tally(reviews: readonly Reviews[]): Tally {
  const reviewed = size(reviews);
  const kept = size(reviews.filter((each) => each.kept));
  const missed = reviewed - kept;
  const centre = kept + Z_95 ** 2 / 2;
  const spread = Z_95 * Math.sqrt((kept * missed) / reviewed + Z_95 ** 2 / 4);
  return {
    reviewed,
    kept,
    not_kept: missed,
    low: kept === 0 ? 0 : (centre - spread) / (reviewed + Z_95 ** 2),
    high: missed === 0 ? 1 : (centre + spread) / (reviewed + Z_95 ** 2),
  };
}

function claiming(reviews: readonly Reviews[], from: number, below = Infinity): Reviews[] {
  return reviews.filter(({ claim }) => claim !== null && claim >= from && claim < below);
}

function meanClaim(reviews: readonly Reviews[]): number {
  return reviews.reduce((sum, { claim, count }) => sum + (claim ?? 0) * count, 0) / size(reviews);
}

/** The tenths of claimed confidence that have reviews, lowest first. The last includes 1. */
export function bandsOf(reviews: readonly Reviews[]): Band[] {
  return BAND_STARTS.flatMap((from, index) => {
    const next = BAND_STARTS[index + 1];
    const inBand = claiming(reviews, from, next);
    return size(inBand) === 0 ? [] : { from, to: next ?? 1, mean_claim: meanClaim(inBand), ...tally(inBand) };
  });
}

/** Claims below the floor are left out: a steward who leaves one there agrees with its author. */
export function assessAuthor(reviews: readonly Reviews[], floor: number | null): Assessment {
  const from = Math.max(floor ?? 0, LOWEST_CONFIDENT_CLAIM);
  const confident = claiming(reviews, from);
  const claimed = size(confident) === 0 ? null : meanClaim(confident);
  const sample = { ...tally(confident), from, mean_claim: claimed };
  if (claimed === null || sample.reviewed < MIN_REVIEWS) return { finding: "too_few", sample, cap: null };
  if (sample.high + OVERCLAIM_MARGIN > claimed) return { finding: "consistent", sample, cap: null };
  return { finding: "overconfident", sample, cap: Math.floor(sample.low * 100) / 100 };
}

/**
 * Steps down from the top band. Each step must reach the target on its own reviews, so that a mass of good
 * claims at the top cannot carry bad ones beneath it.
 */
export function suggestFloor(reviews: readonly Reviews[]): FloorSuggestion {
  let value: number | null = null;
  for (const band of bandsOf(reviews).reverse()) {
    const step = tally(claiming(reviews, band.from, value ?? undefined));
    const bandHolds = band.reviewed >= MIN_BAND_REVIEWS && band.kept / band.reviewed >= TARGET_SHARE;
    if (bandHolds && step.reviewed >= MIN_REVIEWS && step.low >= TARGET_SHARE) value = band.from;
  }
  const sample = tally(claiming(reviews, value ?? 0));
  if (value !== null) return { finding: "suggested", value, sample };
  return { finding: sample.reviewed < MIN_REVIEWS ? "too_few" : "not_shown", value, sample };
}
