import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { BadBackup, FORMAT_VERSION, Header, Heading, type Summary, Trailer } from "./format";
import { linesOf } from "./lines";

const ROW_START = "[".charCodeAt(0);

/** What it is given is not known to be sound until `readBackup` resolves. */
export type Loader = {
  header(header: Header): Promise<void>;
  table(heading: Heading): Promise<void>;
  /** Rows of the last table, each a JSON array. */
  rows(lines: Buffer[]): Promise<void>;
};

const Versioned = Header.pick({ version: true });
const Mark = z.union([Heading, Trailer]);

/** Reads a file to its end, and throws `BadBackup` unless all of it is there, unchanged. */
export async function readBackup(
  file: AsyncIterable<Buffer>,
  loader?: Loader,
): Promise<{ header: Header; summary: Summary }> {
  const hash = createHash("sha256");
  const counts = new Map<string, number>();
  let header: Header | undefined;
  let table: string | undefined;
  let trailer: Trailer | undefined;
  let rows: Buffer[] = [];

  async function passRows(): Promise<void> {
    if (rows.length === 0) return;
    if (table === undefined) throw new BadBackup("damaged");
    counts.set(table, (counts.get(table) ?? 0) + rows.length);
    await loader?.rows(rows);
    rows = [];
  }

  for await (const lines of linesOf(file)) {
    for (const line of lines) {
      if (trailer) throw new BadBackup("damaged");
      if (!header) {
        if (parseLine(Versioned, line).version > FORMAT_VERSION) throw new BadBackup("newer");
        header = parseLine(Header, line);
        await loader?.header(header);
      } else if (line[0] === ROW_START) {
        rows.push(line);
      } else {
        await passRows();
        const mark = parseLine(Mark, line);
        if ("sha256" in mark) {
          trailer = mark;
          continue;
        }
        table = mark.table;
        counts.set(table, 0);
        await loader?.table(mark);
      }
      hash.update(line);
    }
    await passRows();
  }

  if (!header || !trailer) throw new BadBackup("cut");
  const isIntact =
    trailer.sha256 === hash.digest("hex") && isDeepStrictEqual(trailer.rows, Object.fromEntries(counts));
  if (!isIntact) throw new BadBackup("damaged");
  return { header, summary: { release: header.release, created_at: header.created_at, rows: trailer.rows } };
}

function parseLine<Value>(schema: z.ZodType<Value>, line: Buffer): Value {
  try {
    return schema.parse(JSON.parse(line.toString()));
  } catch {
    throw new BadBackup("damaged");
  }
}
