import { join } from "node:path";
import { readMigrationFiles } from "drizzle-orm/migrator";
import type { Sql } from "postgres";
import { packageRoot } from "./package-root";

const OLDEST_POSTGRES = 15;

/**
 * Applies the pending migrations, all or none. Drizzle's own migrator reads its table before it opens a
 * transaction, so two processes that start together would both apply them. The lock is the transaction's,
 * because PgBouncer in transaction mode cannot hold a session's.
 */
export async function migrate(
  sql: Sql,
  migrationsFolder = join(packageRoot, "db/migrations"),
): Promise<void> {
  const migrations = readMigrationFiles({ migrationsFolder });
  await sql.begin("isolation level read committed", async (tx) => {
    const [server] = await tx`
      select current_setting('server_version_num') as version, current_setting('server_encoding') as encoding`;
    checkServer(Number(server?.version), String(server?.encoding));

    await tx`set local client_min_messages = warning`;
    await tx`select pg_advisory_xact_lock(hashtextextended('credence migrations', 0))`;
    await tx`
      create table if not exists credence_migrations (
        generated_at bigint primary key,
        applied_at timestamptz not null default now()
      )`;
    const applied = (await tx`select generated_at from credence_migrations`).map((row) =>
      Number(row.generated_at),
    );
    if (applied.some((time) => !migrations.some((migration) => migration.folderMillis === time))) {
      throw new Error(
        "This database was written by a newer release of Credence; upgrade Credence to open it.",
      );
    }

    for (const migration of migrations.filter(({ folderMillis }) => !applied.includes(folderMillis))) {
      for (const statement of migration.sql) await tx.unsafe(statement);
      await tx`insert into credence_migrations (generated_at) values (${migration.folderMillis})`;
    }
  });
}

export function checkServer(versionNumber: number, encoding: string): void {
  const major = Math.floor(versionNumber / 10_000);
  if (major < OLDEST_POSTGRES) {
    throw new Error(
      `Credence needs Postgres ${OLDEST_POSTGRES} or newer, and this server is Postgres ${major}.`,
    );
  }
  if (encoding !== "UTF8") {
    throw new Error(`Credence needs a database encoded as UTF8, and this one is ${encoding}.`);
  }
}
