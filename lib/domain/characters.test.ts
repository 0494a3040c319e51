import fc from "fast-check";
import { expect, test } from "vitest";
import { countCharacters, excerpt } from "./characters";

test("a character is a code point, and an excerpt never cuts one", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), fc.nat(12), (text, length) => {
      const characters = [...text];
      expect(countCharacters(text)).toBe(characters.length);
      expect(excerpt(text, length)).toBe(
        characters.length <= length ? text : `${characters.slice(0, length).join("")}…`,
      );
    }),
    { seed: 1 },
  );
});
