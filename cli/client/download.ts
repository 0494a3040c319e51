import { randomBytes } from "node:crypto";
import { createWriteStream, existsSync, rmSync } from "node:fs";
import { access, constants, link, open, realpath, rename, rm, stat } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { printableLines } from "./output";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: "its folder does not exist",
  EACCES: "permission denied",
  EISDIR: "it is a folder",
  ENOSPC: "the disk is full",
  EEXIST: "it exists already",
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
    throw explain(error, "standard output", "The export was cut off. What was printed is incomplete.");
  }
}

/** For a download that is costly to make: fails as saving it would, before it is asked for. */
export async function requireWritableFolder(file: string): Promise<void> {
  await access(dirname(file), constants.W_OK).catch((error) => Promise.reject(cannotWrite(file, error)));
}

export type SaveOptions = {
  /** For messages. */
  what?: "export" | "backup";
  replace?: boolean;
  /** Reads the whole file before it gets its name, and throws to refuse it. */
  check?(draft: string): Promise<void>;
};

/** The file appears only once it is whole, so an earlier one survives a failure. */
export async function saveDownload(
  response: IncomingMessage,
  file: string,
  { what = "export", replace = true, check }: SaveOptions = {},
): Promise<void> {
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
    await check?.(draft);
    await (replace ? rename(draft, target) : nameAnew(draft, target));
    await syncFolder(dirname(target));
  } catch (error) {
    throw explain(error, file, `The ${what} was cut off. No file was saved.`);
  } finally {
    for (const signal of SIGNALS) process.off(signal, abandon);
    await rm(draft).catch(() => undefined);
  }
}

/** Unlike a rename, a link never replaces a file that has appeared meanwhile. Not every disk has links. */
async function nameAnew(draft: string, target: string): Promise<void> {
  await link(draft, target).catch((error) =>
    existsSync(target) ? Promise.reject(error) : rename(draft, target),
  );
}

/** Makes the name outlast a power cut, on the systems that can sync a folder. */
async function syncFolder(folder: string): Promise<void> {
  const handle = await open(folder).catch(() => null);
  await handle?.sync().catch(() => undefined);
  await handle?.close();
}

function explain(error: unknown, destination: string, ifCutOff: string): Error {
  const failure = error as NodeJS.ErrnoException;
  if (failure.code === "ECONNRESET") return new Error(`${ifCutOff} Check the server, and run it again.`);
  return failure.code ? cannotWrite(destination, failure) : failure;
}

function cannotWrite(destination: string, { code = "" }: NodeJS.ErrnoException): Error {
  return new Error(`Cannot write to ${destination}: ${FILE_PROBLEMS[code] ?? code}.`);
}
