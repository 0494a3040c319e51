import type { TransactionSql } from "postgres";
import type { Migration } from "../migrate";

/** `sequence` is the one that numbers the column, named as SQL takes it. */
export type Column = { name: string; type: string; sequence: string | null };
export type Table = { name: string; columns: Column[] };

const NAMES_A_TABLE = /\b(?:create table(?: if not exists)?|rename to)\s+(?:"?public"?\.)?"?(\w+)/gi;

export function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function listOf(named: readonly { name: string }[]): string {
  return named.map(({ name }) => quoted(name)).join(", ");
}

/** The tables that these migrations made, as they are now. Others in the same database are not Credence's. */
export async function readTables(tx: TransactionSql, migrations: Migration[]): Promise<Table[]> {
  const names = migrations
    .flatMap(({ sql }) => sql.flatMap((statement) => [...statement.matchAll(NAMES_A_TABLE)]))
    .map(([, name]) => name);
  const rows = await tx<(Column & { owner: string })[]>`
    select relname as owner, attname as name, format_type(atttypid, atttypmod) as type,
      pg_get_serial_sequence(attrelid::regclass::text, attname) as sequence
    from pg_class join pg_attribute on attrelid = pg_class.oid
    where pg_class.oid in (select to_regclass(unnest(string_to_array(${names.join()}, ','))))
      and relkind in ('r', 'p') and attnum > 0 and not attisdropped and attgenerated = ''
    order by relname, attnum`;
  return [...new Set(rows.map(({ owner }) => owner))].map((name) => ({
    name,
    columns: rows.filter(({ owner }) => owner === name),
  }));
}

/** Values are spelt one way whatever the server's settings, and no limit meant for requests ends the work. */
export async function prepareForBulk(tx: TransactionSql): Promise<void> {
  await tx`
    select set_config(name, value, true) from (values
      ('TimeZone', 'UTC'), ('DateStyle', 'ISO, MDY'), ('IntervalStyle', 'postgres'), ('bytea_output', 'hex'),
      ('extra_float_digits', '1'), ('statement_timeout', '0'), ('idle_in_transaction_session_timeout', '0'),
      ('transaction_timeout', '0')
    ) wanted (name, value)
    where current_setting(name, true) is not null`;
}
