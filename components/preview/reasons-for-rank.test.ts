import { expect, test } from "vitest";
import { reasonsForRank } from "./reasons-for-rank";

const NOTHING = {
  id: "m",
  score: 0,
  words: 0,
  neighbours: 0,
  meaning: 0,
  label: 1,
  date: 1,
  when: 1,
  question: 1,
  importance: 1,
};

function shown(parts: object, bucket: "user" | "learned" = "learned") {
  return reasonsForRank({ ...NOTHING, matched_words: [], ...parts }, { bucket, importance: 0.9 }).map(
    ({ part, effect }) => `${part} ${effect}`.trim(),
  );
}

test("every part that counted is shown, and no other", () => {
  expect(shown({ words: 2 })).toEqual(["Words +2.00"]);
  expect(shown({ words: 2, neighbours: 0.5, meaning: 1, label: 1.5, date: 2, importance: 1.2 })).toEqual([
    "Words +2.00",
    "Neighbours +0.50",
    "Meaning +1.00",
    "Label ×1.50",
    "Date ×2.00",
    "Importance ×1.20",
  ]);
});

test("a memory with no score says why it is there, and shows no weight", () => {
  expect(shown({ importance: 1.2 }, "user")).toEqual(["Standing", "Order"]);
});
