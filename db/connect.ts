import type { PgDatabase } from "drizzle-orm/pg-core";
import { drizzle, type PostgresJsDatabase, type PostgresJsQueryResultHKT } from "drizzle-orm/postgres-js";
import postgres from "postgres";

export type DatabaseTarget = { url: string } | { socketPath: string };

export type Database = PostgresJsDatabase;

/** The database, or a transaction on it. */
export type Queryable = PgDatabase<PostgresJsQueryResultHKT>;

export type Connection = { db: Database; sql: postgres.Sql; close(): Promise<void> };

const COMMON = { onnotice: () => {}, connect_timeout: 4, connection: { application_name: "credence" } };

export function connect(target: DatabaseTarget): Connection {
  const sql =
    "url" in target
      ? postgres(target.url, COMMON)
      : // The embedded database has one session: a larger pool would silently mix up results.
        postgres({
          ...COMMON,
          path: target.socketPath,
          database: "postgres",
          user: "postgres",
          max: 1,
          max_lifetime: null,
        });
  return { db: drizzle(sql), sql, close: () => sql.end({ timeout: 5 }) };
}
