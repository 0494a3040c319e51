import { type DestinationStream, destination, type Logger, pino, stdTimeFunctions } from "pino";

const LONGEST_MESSAGE = 500;

/** JSON lines on stderr, written at once so that the last words before an exit are not lost. */
export function createLog(level: string): Logger {
  return pino(
    { level, base: null, timestamp: stdTimeFunctions.isoTime, serializers: { err: describeError } },
    openStderr(),
  );
}

/** A line that cannot be written, as on a full disk, is dropped. It must not fail the request that logs it. */
function openStderr(): DestinationStream {
  // A stream that has failed would keep every later line in memory, so it is replaced.
  const open = (): DestinationStream =>
    destination({ dest: 2, sync: true }).once("error", () => {
      stream = open();
    });
  let stream = open();
  return { write: (line) => stream.write(line) };
}

export function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const { code, routine, constraint_name } = error as Error & Record<string, unknown>;
  const frames = error.stack?.replace(error.message, "").split("\n");
  return {
    type: error.name,
    message: safeMessage(error),
    code,
    routine,
    constraint: constraint_name,
    stack: frames?.filter((line) => line.startsWith("    at ")).map((line) => line.trim()),
    cause: error.cause === undefined ? undefined : describeError(error.cause),
  };
}

function safeMessage(error: NodeJS.ErrnoException): string {
  // Drizzle quotes a query's parameters. Postgres quotes values in these two classes, and otherwise names.
  if ("params" in error) return "A query failed.";
  if ("severity" in error) return /^(22|P0)/.test(String(error.code)) ? "A query failed." : error.message;
  if (error.syscall) return error.message;
  // A parser shows the text around the fault, not always between quotes.
  return error.name === "SyntaxError" ? "Some text could not be parsed." : withoutValues(error.message);
}

/** The first line up to its first quotation mark, less any address or path. Libraries quote what they were given. */
export function withoutValues(text: string): string {
  const [line = ""] = text.trim().slice(0, LONGEST_MESSAGE).split("\n");
  return line.replace(/(["`]|(?<!\w)').*/s, "…").replace(/(?<!\w)(https?:)?\/\S+/g, "…");
}
