import type { Logger } from "pino";

/** Resolves on the first request to stop. npm repeats a terminal's Ctrl-C, so later ones change nothing. */
export function whenAskedToStop(): Promise<void> {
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
