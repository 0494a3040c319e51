import { writeSync } from "node:fs";
import type { Logger } from "pino";
import { databaseUnavailable, explainFailure, isDiskFull } from "@/lib/operations/failure";
import type { HttpServer } from "./http-server";

/** The requests in hand get 25 seconds of these. */
const STOP_WITHIN_S = 40;
const LAST_ANSWERS_MS = 500;

/** Resolves on the first request to stop, from when the process has a limited time to end. */
export async function whenAskedToStop(): Promise<void> {
  await firstRequestToStop();
  const tooLate = `Credence was still busy ${STOP_WITHIN_S} seconds after it was asked to stop, and has quit; nothing acknowledged is lost.`;
  setTimeout(exitWith, STOP_WITHIN_S * 1000, tooLate).unref();
}

/** npm repeats a terminal's Ctrl-C, so later ones change nothing. */
function firstRequestToStop(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGTERM", "SIGINT"]) process.on(signal, () => resolve());
    // npx signals only the shell that it ran us in, so the end of that shell is the request.
    // Some releases of npm put the command's name in quotes.
    if (/^["']?credence/.test(process.env.npm_lifecycle_script ?? "")) {
      const shell = process.ppid;
      setInterval(() => process.ppid !== shell && resolve(), 500).unref();
    }
  });
}

/** Next would only log the exception, and go on serving from a state that nobody can vouch for. */
export function exitOnUncaughtException(log: Logger): void {
  process.prependListener("uncaughtException", (err) => {
    log.fatal({ err }, "uncaught exception");
    process.exit(1);
  });
}

/** Only a new start recovers an embedded database that has halted. Callers are told why first. */
export function exitOnHalt(http: HttpServer, log: Logger): (error: Error) => void {
  return (error) => {
    http.refuseAll((isDiskFull(error) ? explainFailure(error, log) : databaseUnavailable()).message);
    setTimeout(exitWith, LAST_ANSWERS_MS, error.message);
  };
}

function exitWith(sentence: string): never {
  // Past the console, whose output goes to the log.
  writeSync(2, `${sentence}\n`);
  process.exit(1);
}
