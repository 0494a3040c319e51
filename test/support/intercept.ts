import { drizzle } from "drizzle-orm/postgres-js";
import type { Sql } from "postgres";

/** The same database, for reading, with each query run by `around`, which may act before or after it. */
export function interceptQueries(sql: Sql, around: (run: () => Promise<unknown>) => Promise<unknown>) {
  const unsafe = (...query: Parameters<Sql["unsafe"]>) => ({
    values: () => around(() => sql.unsafe(...query).values()),
  });
  return drizzle(new Proxy(sql, { get: (_, name) => (name === "unsafe" ? unsafe : Reflect.get(sql, name)) }));
}
