import type { Sql } from "postgres";

/** The tables in which any row holds the text, in any column. The planner's statistics count as one. */
export async function tablesHolding(sql: Sql, text: string): Promise<string[]> {
  await sql`analyze`;
  const tables = await sql`
    select format('%I.%I', schemaname, tablename) as name from pg_tables
    where schemaname not in ('pg_catalog', 'information_schema') order by 1`;
  const holding: string[] = [];
  for (const name of [...tables.map((table) => table.name), "pg_stats", "pg_stats_ext"]) {
    const found = await sql.unsafe(
      `select from ${name} row where strpos(lower(row::text), lower($1)) > 0 limit 1`,
      [text],
    );
    if (found.length > 0) holding.push(name.replace("public.", ""));
  }
  return holding;
}
