import { expect, test } from "vitest";
import vectors from "@/test/fixtures/vectors/classes.json";
import { detectClass, firstTier, importanceFor } from "./classes";

test.each(vectors)("$body with tags $tags", ({ body, tags, importance, expect: expected }) => {
  const found = detectClass(body, tags)?.class ?? null;
  expect({ class: found, importance: importanceFor(found, importance), tier: firstTier(found) }).toEqual(
    expected,
  );
});

test("tags and keys named like an object's built-ins earn no class", () => {
  expect(detectClass("plain", ["constructor", "__proto__", "toString"])).toBeNull();
  expect(detectClass('{"__proto__":{"role":"user","session_id":"s"}}', [])).toBeNull();
});
