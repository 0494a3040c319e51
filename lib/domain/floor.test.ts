import { expect, test } from "vitest";
import reads from "@/test/fixtures/vectors/floor-read.json";
import writes from "@/test/fixtures/vectors/floor-write.json";
import { clearsFloor, envelope, judgeClaim, raiseFloor, readClaim } from "./floor";

function judge(value: unknown, floor: number | null, onBelowFloor: "refuse" | "hold", cap?: number) {
  return judgeClaim(readClaim(value), cap ?? null, { confidenceFloor: floor, onBelowFloor });
}

test.each(writes)("writing $_confidence at floor $floor", ({ floor, _confidence, expect: expected }) => {
  const verdict = judge(_confidence, floor, "refuse");
  expect(
    verdict.outcome === "refused" ? { error: verdict.code } : { [verdict.outcome]: verdict.confidence },
  ).toEqual(expected);
});

test.each(reads)("reading $confidences at floor $floor", ({ floor, confidences, expect: expected }) => {
  const passed = confidences.flatMap((confidence, at) => (clearsFloor(confidence, floor) ? [at] : []));
  const { rows, ...counts } = envelope(passed, floor, confidences.length - passed.length);
  expect({ ...counts, kept: rows }).toEqual(expected);
});

test.each([
  [0.8, 0.8, "stored"],
  [0.79, 0.8, "held"],
  [undefined, 0.8, "held"],
  [undefined, 0, "stored"],
  ["high", 0, "refused"],
])("a store that holds takes %s at floor %s as %s", (value, floor, outcome) => {
  expect(judge(value, floor, "hold").outcome).toBe(outcome);
});

test.each([90, -0.1, 1.0000001, "90", "-1", "1e400", Number.NaN, {}, false])("%o is malformed", (value) => {
  expect(readClaim(value).kind).toBe("malformed");
});

test("the floor sees the lower of claim and cap, and a cap supplies no confidence", () => {
  expect(judge(0.9, 0.5, "hold", 0.3)).toEqual({ outcome: "held", confidence: 0.3 });
  expect(judge(0.6, 0.5, "hold", 0.7)).toEqual({ outcome: "stored", confidence: 0.6 });
  expect(judge(1, null, "hold", 0)).toEqual({ outcome: "stored", confidence: 0 });
  expect(judge(undefined, 0.5, "hold", 0.7)).toEqual({ outcome: "held", confidence: null });
});

test("a request raises the floor and never lowers it", () => {
  expect([
    raiseFloor(0.5, 0.9),
    raiseFloor(0.5, 0),
    raiseFloor(null, 0),
    raiseFloor(null, undefined),
  ]).toEqual([0.9, 0.5, 0, null]);
});
