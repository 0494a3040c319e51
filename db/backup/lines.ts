import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { BadBackup, FORMAT } from "./format";

const GZIP_FIRST_BYTE = 0x1f;
const NEWLINE = 0x0a;
const OPENING = Buffer.from(`{"format":"${FORMAT}",`);
/** Far above any row. It bounds what a damaged file can make a reader hold. */
const LONGEST_LINE_BYTES = 256 * 1024 * 1024;

/** A backup's lines, each with its newline, some at a time. */
export async function* linesOf(file: AsyncIterable<Buffer>): AsyncGenerator<Buffer[]> {
  let opened = 0;
  let partial: Buffer[] = [];
  let partialBytes = 0;
  for await (const chunk of unpacked(file)) {
    // Checked at once, so that a large file of another kind is not read to its first newline.
    const due = OPENING.subarray(opened, opened + chunk.length);
    if (!due.equals(chunk.subarray(0, due.length))) throw new BadBackup("foreign");
    opened += due.length;

    const lines: Buffer[] = [];
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      const rest = chunk.subarray(start, end + 1);
      lines.push(partialBytes > 0 ? Buffer.concat([...partial, rest]) : rest);
      partial = [];
      partialBytes = 0;
      start = end + 1;
    }
    partial.push(chunk.subarray(start));
    partialBytes += chunk.length - start;
    if (partialBytes > LONGEST_LINE_BYTES) throw new BadBackup("damaged");
    yield lines;
  }
  if (partialBytes > 0) throw new BadBackup("cut");
}

/** Some browsers and tools unpack a download, which leaves it as good as it was. */
async function* unpacked(file: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const chunks = file[Symbol.asyncIterator]();
  const first = await chunks.next();
  if (first.done) return;
  async function* whole(): AsyncGenerator<Buffer> {
    yield first.value;
    yield* { [Symbol.asyncIterator]: () => chunks };
  }
  if (first.value[0] !== GZIP_FIRST_BYTE) return yield* whole();
  try {
    // A failure on either side ends the loop over the result, so the callback has nothing to do.
    yield* pipeline(Readable.from(whole()), createGunzip({ chunkSize: 256 * 1024 }), () => {});
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    throw code.startsWith("Z_") ? new BadBackup(code === "Z_BUF_ERROR" ? "cut" : "damaged") : error;
  }
}
