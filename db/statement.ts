import { Column, type GetColumnData, is, type Query, type SQL, sql } from "drizzle-orm";
import { PgDialect } from "drizzle-orm/pg-core";
import type { Queryable } from "./connect";

type Fields = Record<string, Column | SQL>;

export type RowOf<F extends Fields> = {
  [Name in keyof F]: F[Name] extends Column
    ? GetColumnData<F[Name]>
    : F[Name] extends SQL<infer T>
      ? T
      : never;
};

export type Statement<Row> = (db: Queryable, values?: Record<string, unknown>) => Promise<Row[]>;

export const value = sql.placeholder;

const dialect = new PgDialect();

/**
 * A query for the busy paths: built once and prepared, as building costs more than running it.
 * Unlike Drizzle's own prepared queries, it runs in any transaction. Values go to the driver as they are.
 */
export function statement<F extends Fields>(fields: F, build: (columns: SQL) => SQL): Statement<RowOf<F>> {
  const columns = Object.entries(fields).map(([name, field]) => ({
    name,
    column: is(field, Column) ? field : null,
  }));
  const query: Query = dialect.sqlToQuery(build(sql.join(Object.values(fields), sql`, `)));

  function readRow(cells: unknown[]): RowOf<F> {
    const row: Record<string, unknown> = {};
    columns.forEach(({ name, column }, at) => {
      row[name] = column && cells[at] !== null ? column.mapFromDriverValue(cells[at]) : cells[at];
    });
    return row as RowOf<F>;
  }

  return (db, values) =>
    db._.session
      .prepareQuery<{ execute: RowOf<F>[]; all: unknown; values: unknown }>(
        query,
        undefined,
        "",
        true,
        (rows) => rows.map(readRow),
      )
      .execute(values);
}

/** A statement that returns nothing. */
export function command(query: SQL): Statement<unknown> {
  return statement({}, () => query);
}
