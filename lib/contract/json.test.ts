import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson } from "./json";
import { jsonProblem } from "./metadata";

const PADDING = " ".repeat(20_000);
const signs = fc.string({ unit: fc.constantFrom(...'[]{}"\\a'), maxLength: 80, size: "max" });

test("JSON of a usual depth is read whole, whatever its strings hold", () => {
  const property = fc.property(signs, fc.jsonValue({ maxDepth: 10 }), (text, value) => {
    const json = JSON.stringify([text, "[".repeat(40), value]);
    expect(parseJson(json + PADDING)).toEqual(JSON.parse(json));
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test("what lies too deep is left out, and what is beside it stays", () => {
  const nest = (levels: number, core: string) => "[".repeat(levels) + core + "]".repeat(levels);
  const property = fc.property(signs, fc.integer({ min: 31, max: 200 }), (text, levels) => {
    const deep = nest(levels, JSON.stringify(text));
    const cut = JSON.parse(nest(31, ""));
    expect(parseJson(`[1,${deep},2,${deep}]${PADDING}`)).toEqual([1, cut, 2, cut]);
  });
  fc.assert(property, { seed: 7, numRuns: 100 });
});

test("nesting that is never closed is not JSON", () => {
  expect(parseJson("[".repeat(100_000))).toBeUndefined();
});

test("an object of too many fields is cut short, and can never pass for a whole one", () => {
  const wide = (name: (at: number) => string) =>
    `{${Array.from({ length: 50_000 }, (_, at) => `"${name(at)}":{"b":[1]}`).join(",")}}`;
  const [distinct, repeated, beside] = parseJson(`[${wide(String)},${wide(() => "a")},{"c":1}]`) as object[];
  expect(Object.keys(distinct ?? {})).toHaveLength(10_000);
  expect(jsonProblem(repeated)).toMatch("levels deep");
  expect(beside).toEqual({ c: 1 });
});
