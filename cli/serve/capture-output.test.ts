import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { DrizzleQueryError } from "drizzle-orm";
import { pino } from "pino";
import { expect, test } from "vitest";
import { captureOutput } from "./capture-output";
import { describeError } from "./log";

function thrownBy(work: () => unknown) {
  try {
    return work();
  } catch (error) {
    return error;
  }
}

test("what libraries, workers and Node print reaches the log without its values", async () => {
  const lines: string[] = [];
  const log = pino({ serializers: { err: describeError } }, { write: (line) => lines.push(line) });
  const { error } = console;
  const release = captureOutput(log);
  try {
    console.error("⨯", new DrizzleQueryError("select $1", ["PRIVATE\n    at PRIVATE"]));
    console.error(thrownBy(() => JSON.parse("PRIVATE")));
    console.error(thrownBy(() => new Headers({ cookie: "PRIVATE\nPRIVATE" })));
    console.warn("Couldn't render /join/PRIVATE for 'it's PRIVATE'", "PRIVATE", { body: "PRIVATE" });
    process.emitWarning("Something is deprecated");
    await once(new Worker('console.error("A worker failed\\nPRIVATE")', { eval: true }), "exit");
    await expect.poll(() => lines).toHaveLength(6);
  } finally {
    release();
  }
  expect(lines.join()).not.toContain("PRIVATE");
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    {
      level: 50,
      err: {
        message: "A query failed.",
        stack: expect.arrayContaining([expect.stringContaining("capture-output.test")]),
      },
    },
    { err: { type: "SyntaxError" } },
    { err: { type: "TypeError" } },
    { level: 40, text: "Couldn't render … for …" },
    { err: { message: "Something is deprecated" } },
    { text: "A worker failed" },
  ]);
  expect(console.error).toBe(error);
});
