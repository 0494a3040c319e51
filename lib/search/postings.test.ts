import fc from "fast-check";
import { expect, test } from "vitest";
import { COUNT_BITS, COUNT_MASK, keyOf, Postings } from "./postings";

test("postings hold what a map of lists would, through every growth", () => {
  const documents = fc.array(fc.array(fc.oneof(fc.nat(1), fc.nat(300)), { maxLength: 80, size: "max" }), {
    maxLength: 80,
    size: "max",
  });
  fc.assert(
    fc.property(documents, (bodies) => {
      const postings = new Postings();
      const expected = new Map<number, Map<number, number>>();
      for (const [position, words] of bodies.entries()) {
        for (const word of words) {
          postings.add(keyOf(`w${word}`), position);
          const counts = expected.get(word) ?? new Map<number, number>();
          expected.set(word, counts.set(position, Math.min((counts.get(position) ?? 0) + 1, COUNT_MASK)));
        }
      }
      const words = Array.from({ length: 310 }, (_, word) => word);
      const held = (word: number) =>
        Array.from(postings.get(keyOf(`w${word}`)), (each) => [each >> COUNT_BITS, each & COUNT_MASK]);
      expect(words.map(held)).toEqual(words.map((word) => [...(expected.get(word) ?? [])]));
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("similar words get different keys, and a slice gets the key of its text", () => {
  expect(new Set(Array.from({ length: 20_000 }, (_, at) => keyOf(`order${at}`))).size).toBe(20_000);
  expect(keyOf(" green tea ", 7, 10)).toBe(keyOf("tea"));
});
