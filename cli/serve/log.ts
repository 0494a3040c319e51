import { destination, type Logger, pino, stdTimeFunctions } from "pino";

/** JSON lines on stderr, written at once so that the last words before an exit are not lost. */
export function createLog(level: string): Logger {
  return pino(
    { level, base: null, timestamp: stdTimeFunctions.isoTime, serializers: { err: describeError } },
    destination({ dest: 2, sync: true }),
  );
}

/** Drizzle's message quotes a query's parameters and Postgres's may quote a value, so neither is logged. */
export function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const { code, routine, constraint_name } = error as Error & Record<string, unknown>;
  const quotesData = "params" in error || ("severity" in error && /^(22|P0)/.test(String(code)));
  const frames = error.stack?.replace(error.message, "").split("\n");
  return {
    type: error.name,
    message: quotesData ? "A query failed." : error.message,
    code,
    routine,
    constraint: constraint_name,
    stack: frames?.filter((line) => line.startsWith("    at ")).map((line) => line.trim()),
    cause: error.cause === undefined ? undefined : describeError(error.cause),
  };
}
