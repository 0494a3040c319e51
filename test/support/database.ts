import { randomUUID } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import postgres from "postgres";
import { type Connection, connect, type DatabaseTarget } from "@/db/connect";
import { startEmbeddedDatabase } from "@/db/embedded/start";
import { migrate } from "@/db/migrate";
import { packageRoot } from "@/db/package-root";
import { makeTempFolder, removeFolder } from "./folders";

export type TestDatabase = Connection & { target: DatabaseTarget };

export const testServerUrl = process.env.TEST_DATABASE_URL || undefined;

/** A fresh, migrated database: on the server in TEST_DATABASE_URL if that is set, else embedded. */
export async function openTestDatabase(): Promise<TestDatabase> {
  const database = await openEmptyDatabase();
  await migrate(database.sql);
  return database;
}

export async function openEmptyDatabase(): Promise<TestDatabase> {
  const { target, drop } = testServerUrl ? await createServerDatabase(testServerUrl) : await createEmbedded();
  const connection = connect(target);
  return {
    ...connection,
    target,
    async close() {
      await connection.close();
      await drop();
    },
  };
}

export async function createServerDatabase(serverUrl: string) {
  const name = `credence_test_${randomUUID().replaceAll("-", "")}`;
  const run = async (statement: string) => {
    const sql = postgres(serverUrl, { max: 1 });
    await sql.unsafe(statement).finally(() => sql.end());
  };
  await run(`create database ${name}`);
  const url = new URL(serverUrl);
  url.pathname = name;
  return { target: { url: url.href }, drop: () => run(`drop database ${name} with (force)`) };
}

async function createEmbedded() {
  const folder = await makeDataFolder();
  const { socketPath, stop } = await startEmbeddedDatabase(folder);
  return { target: { socketPath }, drop: () => stop().finally(() => removeFolder(folder)) };
}

/** A temporary data folder with an empty cluster. Copying one saves the seconds that initdb takes. */
export async function makeDataFolder() {
  const { dependencies } = JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8"));
  const cache = join(packageRoot, "node_modules/.cache/credence");
  const template = join(cache, `pglite-${dependencies["@electric-sql/pglite"]}`);
  if (!existsSync(template)) {
    const draft = join(cache, randomUUID());
    mkdirSync(draft, { recursive: true });
    await (await startEmbeddedDatabase(draft)).stop();
    try {
      renameSync(draft, template);
    } catch {
      // Another test process finished its template first.
      removeFolder(draft);
    }
  }
  const folder = makeTempFolder();
  cpSync(template, folder, { recursive: true });
  return folder;
}
