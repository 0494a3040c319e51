import { CredenceError } from "@/lib/contract/errors";
import { type ImportProgress, ImportQuery, type ImportReport, MAX_PROBLEMS } from "@/lib/contract/imports";
import { LIMITS } from "@/lib/contract/limits";
import { parse } from "@/lib/contract/parse";
import type { Bytes } from "@/lib/formats/encodings";
import type { Fault, Row } from "@/lib/formats/format";
import { readRows } from "@/lib/formats/read-rows";
import { toWrite } from "@/lib/formats/to-write";
import { openStore } from "../access";
import type { Context } from "../context";
import { newDryRun, writeMany } from "../memories/write-many";

export type Upload = {
  bytes: Bytes;
  /** If it is known, a file that is too large is refused before any of it is written. */
  size?: number | undefined;
  /** Called once the file is accepted, and again after each chunk. */
  onProgress?: (progress: ImportProgress) => void;
};

/** Keeps each transaction short when the rows are long. */
const CHUNK_SIZE = 1024 * 1024;

/** Each chunk is read whole and then committed, so no transaction waits on the upload. */
export async function importFile(
  context: Context,
  storeName: string,
  input: unknown,
  { bytes, size = 0, onProgress }: Upload,
): Promise<ImportReport> {
  await openStore(context, storeName, "govern");
  const { format: named, dry_run = false, ...fallbacks } = parse(ImportQuery, input);
  if (size > LIMITS.importBytes) throw tooLarge(0);

  const progress: ImportProgress = { bytes: 0, lines: 0 };
  const { format, rows } = await readRows(metered(bytes, progress), named);
  onProgress?.({ bytes: 0, lines: 0 });

  const counts = { stored: 0, held: 0, duplicate: 0, skipped: 0, refused: 0 };
  const report: ImportReport = { format, dry_run, ...counts, problems: [] };
  const options = { importing: true, dryRun: dry_run ? newDryRun() : undefined };

  for await (const chunk of inChunks(rows)) {
    const items = chunk.map((row) => ("fault" in row ? row : { ...row, ...toWrite(row.fields, fallbacks) }));
    const writes = items.flatMap((item) => ("write" in item ? [item.write] : []));
    const results = (writes.length > 0 ? await writeMany(context, storeName, writes, options) : []).values();
    for (const item of items) {
      progress.lines = item.line;
      if ("fault" in item) {
        countFault(report, item.line, item.fault);
        continue;
      }
      const result = results.next().value;
      if (!result) throw new Error("The gate gave fewer results than it was given writes.");
      if ("gate" in result) report[result.gate.outcome] += 1;
      else countFault(report, item.line, { outcome: "refused", ...result.error });
    }
    onProgress?.({ ...progress, bytes: Math.round(progress.bytes * (chunk.at(-1)?.share ?? 1)) });
  }
  return report;
}

function countFault(report: ImportReport, line: number, { outcome, code, message }: Fault): void {
  report[outcome] += 1;
  if (report.problems.length < MAX_PROBLEMS) report.problems.push({ line, code, message });
}

async function* metered(bytes: Bytes, progress: ImportProgress): AsyncGenerator<Uint8Array> {
  for await (const chunk of bytes) {
    progress.bytes += chunk.byteLength;
    if (progress.bytes > LIMITS.importBytes) throw tooLarge(progress.lines);
    yield chunk;
  }
}

async function* inChunks(rows: AsyncIterable<Row>): AsyncGenerator<Row[]> {
  let chunk: Row[] = [];
  let size = 0;
  for await (const row of rows) {
    chunk.push(row);
    size += row.size;
    if (chunk.length < LIMITS.batch && size < CHUNK_SIZE) continue;
    yield chunk;
    chunk = [];
    size = 0;
  }
  if (chunk.length > 0) yield chunk;
}

function tooLarge(linesDone: number): CredenceError {
  const howFar = linesDone === 0 ? "Nothing was imported." : `It was handled up to line ${linesDone}.`;
  const megabytes = LIMITS.importBytes / 1024 / 1024;
  return new CredenceError(
    "too_large",
    `The file is larger than ${megabytes} MB. ${howFar} Split it between lines, and import each part.`,
  );
}
