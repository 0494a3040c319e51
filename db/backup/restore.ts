import type { Sql, TransactionSql } from "postgres";
import { applyPending, changeSchema, type Migration, readMigrations } from "../migrate";
import { listOf, prepareForBulk, quoted, readTables, type Table } from "./catalogue";
import { BadBackup, type Header, type Heading, type Summary } from "./format";
import { readBackup } from "./read";
import { clearTarget } from "./target";

/** Postgres's classes for a malformed value and a broken constraint. */
const BAD_DATA = /^2[23]...$/;

/** The migrations that the backup's database had. */
export function migrationsOf(header: Header, known: Migration[] = readMigrations()): Migration[] {
  const had = known.filter(({ folderMillis }) => header.migrations.includes(folderMillis));
  if (had.length < header.migrations.length) throw new BadBackup("newer");
  return had;
}

/** Builds the schema that the backup had, loads it, and migrates on from there: all of that, or nothing. */
export async function restoreBackup(
  sql: Sql,
  file: AsyncIterable<Buffer>,
  migrations: Migration[] = readMigrations(),
): Promise<Summary> {
  const { summary, tables } = await changeSchema(sql, async (tx) => {
    await prepareForBulk(tx);
    await clearTarget(tx, migrations);
    const summary = await load(tx, file, migrations).catch((error) => {
      throw BAD_DATA.test(error.code) ? new BadBackup("damaged") : error;
    });
    await applyPending(tx, migrations);
    const tables = await readTables(tx, migrations);
    await tx.unsafe(`analyze ${listOf(tables)}`);
    return { summary, tables };
  });
  // This lets counts use their indexes alone. The data is in, so a failure here is not the restore's.
  await sql.unsafe(`vacuum ${listOf(tables)}`).catch(() => undefined);
  return summary;
}

async function load(tx: TransactionSql, file: AsyncIterable<Buffer>, known: Migration[]): Promise<Summary> {
  let unread: Table[] = [];
  let foreignKeys: string[] = [];
  let insert = "";
  const { summary } = await readBackup(file, {
    async header(header) {
      const migrations = migrationsOf(header, known);
      await applyPending(tx, migrations);
      unread = await readTables(tx, migrations);
      foreignKeys = await dropForeignKeys(tx, unread);
      // Any rows that a migration inserts are in the backup too.
      await tx.unsafe(`truncate ${listOf(unread)}`);
    },
    async table(heading) {
      const table = tableFor(heading, unread);
      unread = unread.filter(({ name }) => name !== table.name);
      insert = insertInto(table);
      for (const { name, sequence } of table.columns) {
        const last = heading.sequences[name];
        if (sequence && last) await tx`select setval(${sequence}::text::regclass, ${last}::text::bigint)`;
      }
    },
    async rows(lines) {
      await tx.unsafe(insert, [`[${lines.join()}]`]);
    },
  });
  if (unread.length > 0) throw new BadBackup("damaged");
  for (const statement of foreignKeys) await tx.unsafe(statement);
  return summary;
}

/** With its columns in the file's order. Names and types in SQL come from the catalogue, never from the file. */
function tableFor(heading: Heading, tables: Table[]): Table {
  const table = tables.find(({ name }) => name === heading.table);
  const isMatch =
    table?.columns.length === heading.columns.length &&
    table.columns.every(({ name }) => heading.columns.includes(name));
  if (!isMatch) throw new BadBackup("damaged");
  const columns = heading.columns.flatMap((wanted) => table.columns.filter(({ name }) => name === wanted));
  return { name: table.name, columns };
}

function insertInto({ name, columns }: Table): string {
  const values = columns.map(({ type }, at) => `(line ->> ${at})::${type}`).join(", ");
  return `
    insert into ${quoted(name)} (${listOf(columns)}) overriding system value
    select ${values} from jsonb_array_elements($1::text::jsonb) line`;
}

/**
 * Returns the statements that put them back. So tables load in any order, and each key is checked by one join
 * and not row by row. Unlike turning triggers off, it needs no superuser.
 */
async function dropForeignKeys(tx: TransactionSql, tables: Table[]): Promise<string[]> {
  const keys = await tx<{ remove: string; restore: string }[]>`
    select format('alter table %s drop constraint %I', conrelid::regclass, conname) as remove,
      format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) as restore
    from pg_constraint
    where contype = 'f' and conrelid in (select to_regclass(unnest(string_to_array(${listOf(tables)}, ', '))))`;
  for (const { remove } of keys) await tx.unsafe(remove);
  return keys.map(({ restore }) => restore);
}
