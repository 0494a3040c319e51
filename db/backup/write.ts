import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { Sql, TransactionSql } from "postgres";
import { appliedMigrations, type Migration, readMigrations } from "../migrate";
import { packageRoot } from "../package-root";
import { prepareForBulk, quoted, readTables, type Table } from "./catalogue";
import { FORMAT, FORMAT_VERSION, type Header, type Heading, type Trailer } from "./format";

/** Few enough that a page of the largest rows is still small. */
const PAGE_ROWS = 250;
/** A higher level saves little, and the snapshot stays open for as long as it takes. */
const GZIP = { level: 3, chunkSize: 256 * 1024 };

export type WriteOptions = { signal?: AbortSignal; migrations?: Migration[] };

/** Writes one snapshot of every table. The transaction waits on `file`, so that must be a local one. */
export async function writeBackup(
  sql: Sql,
  file: Writable,
  { signal, migrations = readMigrations() }: WriteOptions = {},
): Promise<void> {
  await sql.begin("isolation level repeatable read read only", async (tx) => {
    await prepareForBulk(tx);
    const applied = await appliedMigrations(tx, migrations);
    const header: Header = {
      format: FORMAT,
      version: FORMAT_VERSION,
      release: JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8")).version,
      created_at: new Date().toISOString(),
      migrations: applied.map(({ folderMillis }) => folderMillis),
    };
    const text = textOf(tx, header, await readTables(tx, applied));
    // A failed pipeline does not wait for its source, whose next query must not outlive the transaction.
    await pipeline(text, createGzip(GZIP), file, { signal }).finally(() => text.return());
  });
}

async function* textOf(tx: TransactionSql, header: Header, tables: Table[]): AsyncGenerator<Buffer, void> {
  const hash = createHash("sha256");
  const hashed = (lines: string[]): Buffer => {
    const bytes = Buffer.from(`${lines.join("\n")}\n`);
    hash.update(bytes);
    return bytes;
  };
  const rows: Trailer["rows"] = {};
  yield hashed([JSON.stringify(header)]);
  for (const table of tables) {
    yield hashed([JSON.stringify(await headingOf(tx, table))]);
    let count = 0;
    for await (const page of pagesOf(tx, table)) {
      count += page.length;
      yield hashed(page);
    }
    rows[table.name] = count;
  }
  const trailer: Trailer = { rows, sha256: hash.digest("hex") };
  yield Buffer.from(`${JSON.stringify(trailer)}\n`);
}

/** A sequence is outside the snapshot, so it may be ahead of the rows, and is never behind them. */
async function headingOf(tx: TransactionSql, { name, columns }: Table): Promise<Heading> {
  const sequences: Heading["sequences"] = {};
  for (const column of columns) {
    if (!column.sequence) continue;
    const [used] = await tx.unsafe(`select last_value::text from ${column.sequence} where is_called`);
    if (used) sequences[column.name] = used.last_value;
  }
  return { table: name, columns: columns.map((column) => column.name), sequences };
}

/** Each value stays in Postgres's own spelling, so JavaScript never rounds a number or a time. */
async function* pagesOf(tx: TransactionSql, { name, columns }: Table): AsyncGenerator<string[]> {
  const values = columns.map((column) => `${quoted(column.name)}::text`).join(", ");
  await tx.unsafe(`
    declare backup no scroll cursor for select array_to_json(array[${values}])::text as line from ${quoted(name)}`);
  for (;;) {
    const page = await tx.unsafe(`fetch ${PAGE_ROWS} from backup`);
    if (page.length > 0) yield page.map(({ line }) => line);
    if (page.length < PAGE_ROWS) break;
  }
  await tx.unsafe("close backup");
}
