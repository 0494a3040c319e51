import { expect, test } from "vitest";
import { memoriesPath, safeReturnPath } from "./paths";

test("returns to a dashboard page with its filters", () => {
  const path = memoriesPath("a_b-c", { q: "café & tea", class: "dialogue" });
  expect(safeReturnPath(path)).toBe(path);
});

test.each([
  "//example.com",
  "/\\example.com",
  "https://example.com",
  "/stores/..//example.com",
  "/keys?\n",
  ["/keys"],
  undefined,
])("goes home instead of to %j", (path) => expect(safeReturnPath(path)).toBe("/"));
