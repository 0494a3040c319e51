import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { type Connection, connect } from "@/db/connect";
import { makeDataFolder } from "@/test/support/database";
import { removeFolder } from "@/test/support/folders";
import { maintain, scheduleMaintenance } from "./maintenance";
import { startEmbeddedDatabase } from "./start";

let folder: string;
let sql: Connection["sql"];

beforeAll(async () => {
  folder = await makeDataFolder();
  const { socketPath, stop } = await startEmbeddedDatabase(folder);
  sql = connect({ socketPath }).sql;
  return async () => {
    await sql.end();
    await stop();
    removeFolder(folder);
  };
});

test("a bulk write is soon followed by fresh statistics", async () => {
  const errors: unknown[] = [];
  const maintenance = scheduleMaintenance(sql, (error) => errors.push(error));
  await sql`create table bulk as select generate_series(1, 1000) as n`;
  const estimate = async () =>
    (await sql`select reltuples from pg_class where relname = 'bulk'`)[0].reltuples;
  await expect.poll(estimate, { timeout: 60_000 }).toBe(1000);
  await maintenance.stop();
  expect(errors).toEqual([]);
});

test("rewriting the same rows grows neither the table nor the WAL without end", async () => {
  await sql`create table churn as select n, repeat('x', 1000) as filler from generate_series(1, 10000) n`;
  const size = async () => Number((await sql`select pg_relation_size('churn') as bytes`)[0].bytes);
  const before = await size();
  for (let round = 0; round < 20; round++) {
    await sql`update churn set filler = repeat(${String(round % 10)}, 1000)`;
    await maintain(sql);
  }
  const wal = join(folder, "postgres/pg_wal");
  const walBytes = readdirSync(wal).reduce((sum, name) => sum + statSync(join(wal, name)).size, 0);
  expect(await size()).toBeLessThan(3 * before);
  expect(walBytes).toBeLessThan(150 * 1024 * 1024);
});
