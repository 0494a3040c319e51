import { Writable } from "node:stream";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { writeBackup } from "@/db/backup/write";
import { applyPending, changeSchema, type Migration, readMigrations } from "@/db/migrate";
import { openEmptyDatabase, type TestDatabase } from "@/test/support/database";
import { ask } from "./answers";
import { backupOf, dump, empty, restore, tableNames } from "./bytes";
import { openWorld, SHOP } from "./world";

let source: Awaited<ReturnType<typeof openWorld>>;
let target: TestDatabase;
beforeAll(async () => {
  [source, target] = await Promise.all([openWorld(), openEmptyDatabase()]);
});
afterAll(() => Promise.all([source.close(), target.close()]));

const released = readMigrations();
const later = (step: number, ...sql: string[]): Migration => ({ folderMillis: 4102444800000 + step, sql });

async function download() {
  const { url, adminKey } = source.api;
  const headers = { authorization: `Bearer ${adminKey}` };
  return Buffer.from(await (await fetch(`${url}/v1/backup`, { method: "POST", headers })).arrayBuffer());
}

async function startAt(migrations: Migration[]) {
  await empty(target.sql);
  await changeSchema(target.sql, (tx) => applyPending(tx, migrations));
}

test("every table and sequence comes back as it was, with the recalls that were queued", async () => {
  await ask(source.api, `${SHOP}/recall`, { subject: "ana", query: "Only just asked" });
  const file = await download();
  expect(gunzipSync(file).toString()).toContain("Only just asked");
  const { rows } = await restore(target.sql, file);
  expect([...Object.keys(rows), "credence_migrations"].sort()).toEqual((await tableNames(target.sql)).sort());

  const [before, after] = await Promise.all([dump(source.api.sql), dump(target.sql)]);
  // The vector job goes on taking and renewing its lease.
  expect(after).toEqual({ ...before, rows: { ...before.rows, leases: expect.any(Array) } });
  expect(await target.sql`select 1 from pg_stats where tablename = 'memories'`).not.toHaveLength(0);
});

test("a backup that is taken during writes holds each change whole or not at all", async () => {
  let isWriting = true;
  let acknowledged = 0;
  const writers = ["w", "x", "y"].map(async (subject) => {
    for (let at = 0; isWriting; at++) {
      const write = { subject: `${subject}${at}`, body: "Busy.", _confidence: 0.3 };
      const { memory } = await ask(source.api, `${SHOP}/memories`, write);
      await ask(source.api, `${SHOP}/memories/${memory.id}/decisions`, { action: "assess", confidence: 0.6 });
      acknowledged++;
    }
  });
  const taken = [];
  for (let round = 1; round <= 3; round++) {
    await expect.poll(() => acknowledged, { timeout: 60_000 }).toBeGreaterThan(5 * round);
    taken.push({ atLeast: acknowledged, file: await download() });
  }
  isWriting = false;
  await Promise.all(writers);

  for (const { atLeast, file } of taken) {
    await empty(target.sql);
    await restore(target.sql, file);
    const [found] = await target.sql`
      select (select count(*)::int from ledger where action = 'assess') as decisions,
        (select count(*)::int from memories where assessed and bucket <> 'system') as assessed,
        (select count(*)::int from scopes where subject ~ '^[wxy]') as subjects,
        (select count(*)::int from memories where body = 'Busy.') as written`;
    expect(found).toMatchObject({ assessed: found.decisions, written: found.subjects });
    expect(found.assessed).toBeGreaterThan(atLeast);
  }
});

test("a spool that fails ends the snapshot, and the next backup works", async () => {
  const full = new Writable({ write: (_, __, done) => done(new Error("No space left")) });
  await expect(writeBackup(source.api.sql, full)).rejects.toThrow("No space left");
  expect(gunzipSync(await download()).toString()).toContain('"sha256"');
});

test("a later table is included unasked, and awkward values come back exactly", async () => {
  const { sql } = target;
  const migrations = [
    ...released,
    later(
      1,
      `create table "odd" (
        id bigint generated always as identity primary key, parent bigint references odd, "order" float8,
        at timestamptz, bytes bytea, words text[], doc json, note text,
        twice bigint generated always as (id * 2) stored)`,
      "insert into odd (note) values ('from the migration')",
    ),
  ];
  await startAt(migrations);
  await sql.unsafe(String.raw`
    alter table odd alter id restart with 900719925474099301;
    insert into odd (parent, "order", at, bytes, words, doc, note) values
      (900719925474099302, 0.1::float8 + 0.2, '1883-11-18 12:00:00.000001-05', '\x00ff0a5c', '{NULL,"NULL","","a,\"b"}',
        '{"b": 1.0,  "a": 1e400, "b": "\u0000"}', E'\\.\r\n\u2028\u0001\ufeff'),
      (null, '-0', 'infinity', '', '{}', 'null', ''),
      (null, 5e-324, null, null, null, null, null);
    insert into odd (note) select repeat('é', 1000) from generate_series(1, 497);
    delete from odd where id = (select max(id) from odd)`);
  const before = await dump(sql);
  const file = await backupOf(sql, migrations);
  await empty(sql);
  await restore(sql, file, migrations);
  expect(await dump(sql)).toEqual(before);
});

test("a backup from each earlier migration is loaded first, and then migrated", async () => {
  const { sql } = target;
  const migrations = [...released, later(1, "alter table stores rename name to title")];
  for (let count = 1; count <= released.length; count++) {
    await startAt(released.slice(0, count));
    await sql`insert into stores (name, created_at) values ('old', now())`;
    const file = await backupOf(sql);
    await startAt(migrations);
    await restore(sql, file, migrations);
    expect(await sql`select title from stores`).toEqual([{ title: "old" }]);
    expect(await sql`select * from credence_migrations`).toHaveLength(migrations.length);
  }
});

test("the tables of others are neither backed up nor touched", async () => {
  const { sql } = target;
  await startAt(released);
  await sql`create table invoices as select 'theirs' as note`;
  const file = await backupOf(sql);
  expect(Object.keys((await restore(sql, file)).rows)).not.toContain("invoices");
  expect(await sql`select note from invoices`).toEqual([{ note: "theirs" }]);

  await empty(sql);
  await sql`create table settings as select 'theirs' as note`;
  await expect(restore(sql, file)).rejects.toThrow(`"settings" that is not Credence's`);
  expect(await tableNames(sql)).toEqual(["settings"]);
});
