import { join } from "node:path";
import { type MigrationMeta, readMigrationFiles } from "drizzle-orm/migrator";
import type { Sql, TransactionSql } from "postgres";
import { packageRoot } from "./package-root";

const OLDEST_POSTGRES = 15;

/** `folderMillis`, the time at which it was generated, is its name in the database and in a backup. */
export type Migration = Pick<MigrationMeta, "folderMillis" | "sql">;

export function readMigrations(migrationsFolder = join(packageRoot, "db/migrations")): Migration[] {
  return readMigrationFiles({ migrationsFolder });
}

/** Applies the pending migrations, all or none. */
export async function migrate(sql: Sql, migrationsFolder?: string): Promise<void> {
  const migrations = readMigrations(migrationsFolder);
  await changeSchema(sql, (tx) => applyPending(tx, migrations));
}

/**
 * A transaction that one process at a time is in. Drizzle's own migrator reads its table before it opens a
 * transaction, so two processes that start together would both apply a migration. The lock is the
 * transaction's, because PgBouncer in transaction mode cannot hold a session's.
 */
export async function changeSchema<T>(sql: Sql, change: (tx: TransactionSql) => Promise<T>): Promise<T> {
  const { result } = await sql.begin("isolation level read committed", async (tx) => {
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
    return { result: await change(tx) };
  });
  return result;
}

export async function appliedMigrations(tx: TransactionSql, known: Migration[]): Promise<Migration[]> {
  const times = (await tx`select generated_at from credence_migrations`).map((row) =>
    Number(row.generated_at),
  );
  const applied = known.filter(({ folderMillis }) => times.includes(folderMillis));
  if (applied.length < times.length) {
    throw new Error("This database was written by a newer release of Credence; upgrade Credence to open it.");
  }
  return applied;
}

export async function applyPending(tx: TransactionSql, migrations: Migration[]): Promise<void> {
  const applied = await appliedMigrations(tx, migrations);
  for (const migration of migrations.filter((each) => !applied.includes(each))) {
    for (const statement of migration.sql) await tx.unsafe(statement);
    await tx`insert into credence_migrations (generated_at) values (${migration.folderMillis})`;
  }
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
