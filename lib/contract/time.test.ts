import fc from "fast-check";
import { expect, test } from "vitest";
import { readTime } from "./time";

test.each([
  ["2026-03-01T19:00:00-08:00", "2026-03-02T03:00:00.000Z"],
  ["2026-03-01T00:15:00+0530", "2026-02-28T18:45:00.000Z"],
  ["2026-03-01T19:00:00", "2026-03-01T19:00:00.000Z"],
  ["2026-03-01 19:00:00.123456+00", "2026-03-01T19:00:00.123Z"],
  ["2026-03-01T19:00Z", "2026-03-01T19:00:00.000Z"],
  ["2024-02-29", "2024-02-29T00:00:00.000Z"],
  ["0050-01-01T00:00:00Z", "0050-01-01T00:00:00.000Z"],
])("%s is %s", (text, expected) => {
  expect(readTime(text)?.toISOString()).toBe(expected);
});

test.each([
  "",
  "yesterday",
  "03/01/2026",
  "1772391600",
  "2026-02-29",
  "2026-13-01",
  "2026-03-01T25:00:00Z",
  "2026-03-01T19:00:00+24:00",
  "0000-01-01",
  "9999-12-31T23:59:59-08:00",
])("%j is no time", (text) => {
  expect(readTime(text)).toBeNull();
});

test("every time that is given out reads back the same", () => {
  const range = { min: new Date("0001-01-01"), max: new Date("9999-12-31"), noInvalidDate: true };
  fc.assert(
    fc.property(fc.date(range), (time) => {
      expect(readTime(time.toISOString())).toEqual(time);
    }),
    { seed: 1 },
  );
});
