import fc from "fast-check";
import { expect, test } from "vitest";
import type { z } from "zod";
import { DecisionInput } from "./decisions";
import { isCredenceError } from "./errors";
import { ListQuery } from "./memories";
import { parse } from "./parse";
import { RecallInput } from "./recall";
import { WriteInput } from "./writes";

/** The field that the refusal names, or null if the input is taken. */
function fault(schema: z.ZodType, input: unknown) {
  try {
    parse(schema, input);
    return null;
  } catch (error) {
    if (!isCredenceError(error) || error.code !== "invalid_input") throw error;
    return error.details.field;
  }
}

const write = { subject: "ana", body: "Likes tea" };
const claim = { bucket: "system", body: "Closes at six", evidence: [{ kind: "text", ref: "Handbook" }] };
const nested = (levels: number): unknown => (levels === 0 ? 1 : { a: nested(levels - 1) });
const hoursAhead = (hours: number) => new Date(Date.now() + hours * 3_600_000).toISOString();

test.each([
  ["body", "🍵".repeat(32_000), "x".repeat(32_001)],
  ["body", "'", " \n\t"],
  ["body", "🍵", "🍵".slice(0, 1)],
  ["subject", "🍵".repeat(200), "x".repeat(201)],
  ["subject", "o'k", "a\0b"],
  ["session_id", "x".repeat(200), "x".repeat(201)],
  ["tags", Array(32).fill("a"), Array(33).fill("a")],
  ["tags", ["x".repeat(200)], ["x".repeat(201)]],
  ["bucket", "user", "usr"],
  ["importance", 1, 1.01],
  ["metadata", nested(8), nested(9)],
  ["metadata", { a: "é".repeat(4092) }, { a: "é".repeat(4093) }],
  ["metadata", { a: [null] }, []],
  ["metadata", { a: "\\u0000" }, { a: ["\0"] }],
  ["metadata", { "": 1 }, { "\ud83c": 1 }],
  ["metadata", { a: 1e308 }, JSON.parse('{"a":1e999}')],
  ["observed_at", hoursAhead(23), hoursAhead(25)],
  ["observed_at", "unknown", "never"],
  ["expires_at", hoursAhead(9000), "unknown"],
  ["as_of", null, "2026-01-01"],
])("a write's %s, at its limit and past it (%#)", (field, good, bad) => {
  expect(fault(WriteInput, { ...write, [field]: good })).toBeNull();
  expect(fault(WriteInput, { ...write, [field]: bad })).toBe(field);
});

test.each([
  ["subject", null, "ana"],
  ["evidence", Array(20).fill(claim.evidence[0]), Array(21).fill(claim.evidence[0])],
  ["evidence", [{ kind: "url", ref: "https://example.com/a" }], [{ kind: "url", ref: "ftp://example.com" }]],
  ["evidence", [{ kind: "text", ref: "x".repeat(2000) }], []],
  ["as_of", "2024-02-29", "2025-02-29"],
  ["as_of", hoursAhead(0).slice(0, 10), hoursAhead(49).slice(0, 10)],
])("a system claim's %s, at its limit and past it (%#)", (field, good, bad) => {
  expect(fault(WriteInput, { ...claim, [field]: good })).toBeNull();
  expect(fault(WriteInput, { ...claim, [field]: bad })).toBe(field);
});

test.each<[z.ZodType, object, string]>([
  [WriteInput, { subject: "ana", bdy: "x" }, "bdy"],
  [WriteInput, { ...write, class: "knowledge" }, "class"],
  [WriteInput, { ...write, _confidence: 1, confidence: 1 }, "confidence"],
  [DecisionInput, { action: "assess" }, "confidence"],
  [DecisionInput, { action: "reject", confidence: 1 }, "confidence"],
  [DecisionInput, { action: "revert" }, "decision_id"],
  [ListQuery, { limit: "501" }, "limit"],
  [ListQuery, { limit: "" }, "limit"],
  [ListQuery, { subject: "a\0" }, "subject"],
  [RecallInput, { query: "x".repeat(32_001) }, "query"],
])("a refusal names its field (%#)", (schema, input, field) => {
  expect(fault(schema, input)).toBe(field);
});

test("null means absent, except for `_confidence`", () => {
  const read = parse(WriteInput, {
    ...write,
    tags: null,
    metadata: null,
    observed_at: null,
    _confidence: null,
  });
  expect(read).toEqual({ ...write, _confidence: null });
});

test("in a query, what cannot be stored is a space", () => {
  expect(parse(RecallInput, { query: "tea\0milk\ud83c🍵" }).query).toBe("tea milk 🍵");
});

test("metadata keeps every key", () => {
  const json = '{"__proto__":{"a":1},"constructor":2}';
  expect(JSON.stringify(parse(WriteInput, { ...write, metadata: JSON.parse(json) }).metadata)).toBe(json);
});

test("any JSON in any field of a write is taken, or refused in that field's name", () => {
  fc.assert(
    fc.property(fc.constantFrom(...Object.keys(WriteInput.shape)), fc.jsonValue(), (field, value) => {
      expect([null, field]).toContain(fault(WriteInput, { ...write, [field]: value }));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
