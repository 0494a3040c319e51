import { randomBytes } from "node:crypto";
import { createWriteStream, rmSync } from "node:fs";
import { realpath, rename, rm, stat } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { pipeline } from "node:stream/promises";
import { printableLines } from "./output";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: "its folder does not exist",
  EACCES: "permission denied",
  EISDIR: "it is a folder",
  ENOSPC: "the disk is full",
};

/** A pipe gets the very bytes, and a terminal nothing that could drive it. */
export async function printDownload(response: IncomingMessage): Promise<void> {
  async function* escaped(): AsyncGenerator<string> {
    for await (const text of response.setEncoding("utf8"))
      yield printableLines(text.replaceAll("\r\n", "\n"));
  }
  try {
    await pipeline(process.stdout.isTTY ? escaped() : response, process.stdout, { end: false });
  } catch (error) {
    // The reader, such as `head`, has all that it wants.
    if ((error as NodeJS.ErrnoException).code === "EPIPE") return void response.destroy();
    throw explain(error, "standard output", "What was printed is incomplete.");
  }
}

/** The file appears only once it is whole, so an earlier one survives a failure. */
export async function saveDownload(response: IncomingMessage, file: string): Promise<void> {
  const target = await realpath(file).catch(() => file);
  const existing = await stat(target).catch(() => null);
  const draft = `${target}.${randomBytes(4).toString("hex")}.partial`;
  const abandon = (signal: NodeJS.Signals): void => {
    rmSync(draft, { force: true });
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, abandon);
  try {
    // A device or a named pipe is written to, never replaced.
    if (existing && !existing.isFile()) return await pipeline(response, createWriteStream(target));
    await pipeline(response, createWriteStream(draft, { flags: "wx", mode: 0o600, flush: true }));
    await rename(draft, target);
  } catch (error) {
    throw explain(error, file, "No file was saved.");
  } finally {
    for (const signal of SIGNALS) process.off(signal, abandon);
    await rm(draft).catch(() => undefined);
  }
}

function explain(error: unknown, destination: string, outcome: string): Error {
  const { code = "" } = error as NodeJS.ErrnoException;
  return new Error(
    code === "ECONNRESET"
      ? `The export was cut off. ${outcome} Check the server, and run it again.`
      : `Cannot write to ${destination}: ${FILE_PROBLEMS[code] ?? code}.`,
  );
}
