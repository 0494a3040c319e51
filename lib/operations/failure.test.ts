import { pino } from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { explainFailure, logFailure } from "./failure";

const failure = (code: string) =>
  new Error("A query failed.", { cause: Object.assign(new Error(), { code }) });

test("an outage's failures share a line, which counts them and hides no other failure", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const lines: object[] = [];
  const log = pino({}, { write: (line) => lines.push(JSON.parse(line)) });

  for (const code of ["ECONNREFUSED", "CONNECTION_ENDED", "57P03", "25006"]) {
    expect(explainFailure(failure(code), log).code).toBe("unavailable");
  }
  logFailure(log, failure("42601"), "the job failed");
  vi.advanceTimersByTime(10_000);
  logFailure(log, failure("CONNECTION_ENDED"), "the job failed");

  expect(lines).toMatchObject([
    { msg: "database unavailable", failures: 1 },
    { msg: "the job failed" },
    { msg: "database unavailable", failures: 4 },
  ]);
});
