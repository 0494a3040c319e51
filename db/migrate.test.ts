import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { openEmptyDatabase, type TestDatabase } from "@/test/support/database";
import { makeTempFolder, removeFolder } from "@/test/support/folders";
import { connect } from "./connect";
import { checkServer, migrate } from "./migrate";

const folder = makeTempFolder();
let database: TestDatabase;

beforeAll(async () => {
  database = await openEmptyDatabase();
});

beforeEach(async () => {
  await database.sql`drop schema public cascade`;
  await database.sql`create schema public`;
});

afterAll(async () => {
  await database.close();
  removeFolder(folder);
});

function release(...migrations: string[]) {
  mkdirSync(join(folder, "meta"), { recursive: true });
  const entries = migrations.map((statement, at) => {
    writeFileSync(join(folder, `${at}.sql`), statement);
    return { when: at + 1, tag: String(at) };
  });
  writeFileSync(join(folder, "meta/_journal.json"), JSON.stringify({ entries }));
  return folder;
}

const CREATE = "create table notes (n int)";
const INSERT = "insert into notes values (1)";

test("two starts at once on an empty database both succeed", async () => {
  // The embedded database takes one connection, so there the two share it.
  const other = "url" in database.target ? connect(database.target) : null;
  if (other) await other.sql`select 1`;
  await Promise.all([migrate(database.sql), migrate(other?.sql ?? database.sql)]);
  await other?.close();
  expect(await database.sql`select * from memories`).toEqual([]);
});

test("an upgrade applies only what is new", async () => {
  await migrate(database.sql, release(CREATE, INSERT));
  await migrate(database.sql, release(CREATE, INSERT, "insert into notes values (2)"));
  expect(await database.sql`select n from notes order by n`).toEqual([{ n: 1 }, { n: 2 }]);
});

test("an upgrade that fails changes nothing", async () => {
  await migrate(database.sql, release(CREATE));
  await expect(migrate(database.sql, release(CREATE, INSERT, "select 1 / 0"))).rejects.toThrow("by zero");
  expect(await database.sql`select n from notes`).toEqual([]);
});

test("data from a newer release is refused", async () => {
  await migrate(database.sql, release(CREATE, INSERT));
  await expect(migrate(database.sql, release(CREATE))).rejects.toThrow("newer release");
});

test("a server that is too old, or not UTF-8, is refused", () => {
  expect(() => checkServer(140_012, "UTF8")).toThrow("Postgres 15 or newer");
  expect(() => checkServer(150_000, "SQL_ASCII")).toThrow("UTF8");
  expect(() => checkServer(150_000, "UTF8")).not.toThrow();
});
