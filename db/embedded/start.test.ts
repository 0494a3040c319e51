import fs, { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { connect } from "@/db/connect";
import { makeDataFolder } from "@/test/support/database";
import { removeFolder } from "@/test/support/folders";
import { POSTGRES_MAJOR } from "./cluster";
import { openDurably } from "./durable-pglite";
import { startEmbeddedDatabase } from "./start";

let folder: string;
let versionFile: string;

beforeEach(async () => {
  folder = await makeDataFolder();
  versionFile = join(folder, "postgres/PG_VERSION");
});

afterEach(() => {
  vi.restoreAllMocks();
  removeFolder(folder);
});

test("every commit syncs the write-ahead log, and a read syncs nothing", async () => {
  const db = await openDurably(join(folder, "postgres"), expect.unreachable);
  await db.exec("create table notes (n int); insert into notes values (0)");
  const segment = await db.query<{ name: string }>("select pg_walfile_name(pg_current_wal_lsn()) as name");
  const wal = fs.statSync(join(folder, "postgres/pg_wal", segment.rows[0].name)).ino;
  const synced: number[] = [];
  const realSync = fs.fsyncSync;
  vi.spyOn(fs, "fsyncSync").mockImplementation((descriptor) => {
    realSync(descriptor);
    synced.push(fs.fstatSync(descriptor).ino);
  });

  await db.query("select 1");
  expect(synced).toEqual([]);
  for (let n = 0; n < 20; n++) await db.query("insert into notes values ($1)", [n]);
  expect(synced.filter((file) => file === wal).length).toBeGreaterThanOrEqual(20);
  await db.close();
});

test("the folder records the version of the Postgres that is embedded", async () => {
  const { socketPath, stop } = await startEmbeddedDatabase(folder);
  const { sql, close } = connect({ socketPath });
  const [{ major }] = await sql`select current_setting('server_version_num')::int / 10000 as major`;
  await close();
  await stop();
  expect(String(major)).toBe(POSTGRES_MAJOR);
  expect(readFileSync(versionFile, "utf8").trim()).toBe(POSTGRES_MAJOR);
});

test("data of another version, or of none, is refused and left as it is", async () => {
  writeFileSync(versionFile, "16\n");
  await expect(startEmbeddedDatabase(folder)).rejects.toThrow("holds Postgres 16 data");
  expect(readFileSync(versionFile, "utf8")).toBe("16\n");
  rmSync(versionFile);
  await expect(startEmbeddedDatabase(folder)).rejects.toThrow("is not a whole database");
  expect(existsSync(join(folder, "postgres/base"))).toBe(true);
});

test("a folder whose path is too long for a socket works, and is locked too", async () => {
  const deep = join(folder, "a folder with a long name ".repeat(5));
  mkdirSync(deep);
  fs.renameSync(join(folder, "postgres"), join(deep, "postgres"));
  const { socketPath, stop } = await startEmbeddedDatabase(deep);
  const { sql, close } = connect({ socketPath });
  expect(await sql`select 1 as n`).toEqual([{ n: 1 }]);
  await expect(startEmbeddedDatabase(deep)).rejects.toThrow("Another Credence server is using");
  await close();
  await stop();
});
