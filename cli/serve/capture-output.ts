import { stripVTControlCharacters } from "node:util";
import type { Logger } from "pino";
import { withoutValues } from "./log";

/** Its own wording begins with a quoted header name, of which `withoutValues` would leave nothing. */
const WRONG_ORIGIN = /does not match `origin` header|Invalid Server Actions request/;
const WRONG_ORIGIN_ADVICE =
  "a form was refused, as its Origin is not the request's host; a proxy must pass Host or X-Forwarded-Host on";

/**
 * Sends to the log what Next, Node, a worker or a library would print on stderr, where it would be neither
 * JSON nor free of users' text. Returns the way back, for a failed start's plain sentence.
 */
export function captureOutput(log: Logger): () => void {
  const { error, warn } = console;
  const { write } = process.stderr;
  const printers = process.listeners("warning");

  function record(level: "error" | "warn", printed: unknown[]): void {
    const err = printed.find((part) => part instanceof Error);
    // Later strings are often the values that the first one speaks of.
    const first = printed.find((part) => typeof part === "string" && /\p{L}{2}/u.test(part));
    const said = stripVTControlCharacters(String(first ?? ""));
    if (!err && !said) return;
    const text = WRONG_ORIGIN.test(said) ? WRONG_ORIGIN_ADVICE : withoutValues(said);
    log[level]({ err, text: text || undefined }, "a library reported a problem");
  }
  const onWarning = (err: Error): void => log.warn({ err }, "Node gave a warning");

  console.error = (...printed) => record("error", printed);
  console.warn = (...printed) => record("warn", printed);
  // A worker's console arrives here. The log itself writes to the descriptor, and so does not.
  process.stderr.write = (chunk: string | Uint8Array, ...rest: unknown[]) => {
    record("warn", [Buffer.from(chunk).toString()]);
    const done = rest.at(-1);
    if (typeof done === "function") process.nextTick(done);
    return true;
  };
  process.removeAllListeners("warning").on("warning", onWarning);

  return () => {
    Object.assign(console, { error, warn });
    process.stderr.write = write;
    process.off("warning", onWarning);
    for (const printer of printers) process.on("warning", printer);
  };
}
