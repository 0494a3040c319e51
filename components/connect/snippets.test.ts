import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { shellWord } from "./snippets";

test("a shell reads any quoted text back as one word, unchanged", () => {
  const texts = [
    ...["", "o'brien", "$HOME", "`date`", "a b", "a\nb", "*", "~", "back\\slash", "咖啡", "!!"],
    ...fc.sample(fc.string(), { seed: 1, numRuns: 200 }),
  ];
  const script = `printf '%s\\0' ${texts.map(shellWord).join(" ")}`;
  expect(execFileSync("sh", ["-c", script], { encoding: "utf8" }).split("\0").slice(0, -1)).toEqual(texts);
});
