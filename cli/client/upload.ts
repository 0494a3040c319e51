import { open } from "node:fs/promises";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import type { ImportEvent, ImportProgress, ImportReport } from "@/lib/contract/imports";
import { parseAnswer, send } from "./api";

/** A pipe has no size. */
export type Source = { bytes: Readable; size: number | undefined };

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: "there is no such file",
  EACCES: "permission denied",
};

export async function openSource(file: string): Promise<Source> {
  if (file === "-") return { bytes: process.stdin, size: undefined };
  const handle = await open(file).catch(({ code = "" }: NodeJS.ErrnoException) => {
    throw new Error(`Cannot read ${file}: ${FILE_PROBLEMS[code] ?? code}.`);
  });
  const stats = await handle.stat();
  if (stats.isDirectory()) throw new Error(`${file} is a folder; name a file in it.`);
  // A file that is still being written must not outgrow the length that the request declares.
  const size = (stats.isFile() && stats.size) || undefined;
  return { bytes: handle.createReadStream({ end: size && size - 1 }), size };
}

export async function upload(
  path: string,
  { bytes, size }: Source,
  onProgress: (progress: ImportProgress) => void,
): Promise<ImportReport> {
  const headers = {
    accept: "application/x-ndjson",
    "content-type": "application/octet-stream",
    ...(size ? { "content-length": size } : {}),
  };
  const response = await send("POST", path, headers, bytes);
  try {
    for await (const line of createInterface({ input: response })) {
      if (line === "") continue;
      const event = parseAnswer<ImportEvent>(line);
      if ("report" in event) return event.report;
      if ("error" in event) throw new Error(event.error.message);
      onProgress(event.progress);
    }
  } catch (error) {
    if (!response.errored) throw error;
  }
  throw new Error("The import was cut off. Run it again: rows that were stored count as repeats.");
}
