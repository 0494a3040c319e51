import { PassThrough, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import type { Sql } from "postgres";
import { restoreBackup } from "@/db/backup/restore";
import { writeBackup } from "@/db/backup/write";
import type { Migration } from "@/db/migrate";

export async function backupOf(sql: Sql, migrations?: Migration[]) {
  const file = new PassThrough();
  return (await Promise.all([buffer(file), writeBackup(sql, file, { migrations })]))[0];
}

export function restore(sql: Sql, bytes: Buffer, migrations?: Migration[]) {
  return restoreBackup(sql, Readable.from([bytes]), migrations);
}

export async function empty(sql: Sql) {
  await sql`drop schema public cascade`;
  await sql`create schema public`;
}

export async function tableNames(sql: Sql): Promise<string[]> {
  return (await sql`select tablename from pg_tables where schemaname = 'public' order by 1`).map(
    ({ tablename }) => tablename,
  );
}

/** Every row, sequence, constraint and index, found without the code under test. */
export async function dump(sql: Sql) {
  const rows: Record<string, string[]> = {};
  for (const name of await tableNames(sql)) {
    if (name === "credence_migrations") continue;
    rows[name] = (await sql`select whole::text from ${sql(name)} whole`).map(({ whole }) => whole).sort();
  }
  return {
    rows,
    sequences: [...(await sql`select sequencename, last_value from pg_sequences order by 1`)],
    indexes: [...(await sql`select indexdef from pg_indexes where schemaname = 'public' order by 1`)],
    constraints: [
      ...(await sql`
        select conname, pg_get_constraintdef(oid) from pg_constraint
        where connamespace = 'public'::regnamespace order by 1`),
    ],
  };
}
