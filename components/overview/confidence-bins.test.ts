import { expect, test } from "vitest";
import { binConfidences } from "./confidence-bins";

const everyBand = Array.from({ length: 101 }, (_, band) => ({
  from: band / 100,
  class: "unstamped" as const,
  assessed: false,
  count: 1,
}));

test("each bin counts the bands that its link selects", () => {
  for (const { from, below, count } of binConfidences(everyBand, null)) {
    const selected = everyBand.filter((band) => band.from >= from && (below === null || band.from < below));
    expect(count).toBe(selected.length);
  }
});

test("a floor inside a bin splits it", () => {
  const bins = binConfidences(everyBand, 0.57);
  expect(bins.slice(10, 13).map(({ held }) => held)).toEqual([5, 2, 0]);
});
