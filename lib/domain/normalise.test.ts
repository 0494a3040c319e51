import fc from "fast-check";
import { expect, test } from "vitest";
import { normalise } from "./normalise";

const MARKS = Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code)).filter((each) =>
  /\p{M}/u.test(each),
);
const AWKWARD = [..."\u0301\u0316\u0323\u0334\u0344\u0345\u034f\u0f73\u0f75\u3099\uff9e\uff9f\u09be\u09c7"];

test("any piles of marks are normalised as the runtime does it", () => {
  const unit = fc.oneof(
    fc.constantFrom(...AWKWARD),
    fc.nat(MARKS.length - 1).map((at) => MARKS[at] ?? ""),
  );
  const pile = fc.tuple(
    fc.constantFrom("", ..."aệᾂｶか한 😀"),
    fc.string({ unit, maxLength: 120, size: "max" }),
  );
  const property = fc.property(fc.array(pile), fc.constantFrom("NFC", "NFKD"), (piles, form) => {
    const text = piles.flat().join("");
    expect(normalise(text, form)).toBe(text.normalize(form));
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test.each(["NFC", "NFKD"] as const)("so is every mark in one pile, in %s", (form) => {
  const text = `a${MARKS.toReversed().join("")}`;
  expect(normalise(text, form)).toBe(text.normalize(form));
});

test("a pile that would take the runtime minutes is put in order", () => {
  const [above, below] = ["\u0301".repeat(300_000), "\u0316".repeat(300_000)];
  expect(normalise(`x${above}${below}`, "NFKD") === `x${below}${above}`).toBe(true);
}, 30_000);
