import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { BadBackup } from "@/db/backup/format";
import { readBackup } from "@/db/backup/read";
import { migrate } from "@/db/migrate";
import { packageRoot } from "@/db/package-root";
import { openEmptyDatabase, type TestDatabase } from "@/test/support/database";
import { dump, restore, tableNames } from "./bytes";

const packed = readFileSync(join(packageRoot, "test/fixtures/backups/0004.backup.gz"));
const plain = gunzipSync(packed);
/** Gzip's own header has a time and a system's name, which nothing reads. */
const GZIP_HEADER_BYTES = 10;

let database: TestDatabase;
beforeAll(async () => {
  database = await openEmptyDatabase();
});
afterAll(() => database.close());

function faultOf(bytes: Buffer, chunkSize = 4_096) {
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkSize) }, (_, at) =>
    bytes.subarray(at * chunkSize, (at + 1) * chunkSize),
  );
  return readBackup(Readable.from(chunks)).then(
    () => "none",
    (error) => (error instanceof BadBackup ? error.fault : Promise.reject(error)),
  );
}

function flipped(bytes: Buffer, at: number, bit = 0) {
  const copy = Buffer.from(bytes);
  copy[at] ^= 1 << bit;
  return copy;
}

const edited = (from: string | RegExp, to: string) => Buffer.from(plain.toString().replace(from, to));
const placeIn = (bytes: Buffer, min = 0) => fc.noBias(fc.integer({ min, max: bytes.length - 1 }));

test("a whole file reads packed, unpacked or packed anew, in chunks of any size", async () => {
  for (const bytes of [packed, plain, gzipSync(plain, { level: 9 })]) {
    for (const size of [3, 1_000, bytes.length]) expect(await faultOf(bytes, size)).toBe("none");
  }
});

test.each([
  ["packed", packed, GZIP_HEADER_BYTES],
  ["unpacked", plain, 0],
])("any cut or flipped bit is refused when %s", async (_, bytes, from) => {
  for (let lost = 1; lost <= 20; lost++) expect(await faultOf(bytes.subarray(0, -lost))).toBe("cut");
  await fc.assert(
    fc.asyncProperty(placeIn(bytes, from), fc.nat(7), async (at, bit) => {
      expect(await faultOf(bytes.subarray(0, at))).toBe("cut");
      const changed = flipped(bytes, at, bit);
      // Deflate has a few bits of padding, and more than one way to say the same.
      if ((await faultOf(changed)) === "none") expect(gunzipSync(changed)).toEqual(plain);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a cut between lines is refused, packed anew or not", async () => {
  for (let end = plain.indexOf("\n") + 1; end < plain.length; end = plain.indexOf("\n", end) + 1) {
    expect(await faultOf(plain.subarray(0, end))).toBe("cut");
    expect(await faultOf(gzipSync(plain.subarray(0, end)))).toBe("cut");
  }
});

test("other files, and edited ones, are told apart", async () => {
  expect(await faultOf(Buffer.from('{"id":"an export"}\n'))).toBe("foreign");
  expect(await faultOf(gzipSync("-- PostgreSQL database dump\n"))).toBe("foreign");
  expect(await faultOf(edited(/"version":1,.*/, '"version":2}'))).toBe("newer");
  expect(await faultOf(edited("Porto", "Braga"))).toBe("damaged");
  expect(await faultOf(edited(/\n/g, "\r\n"))).toBe("damaged");
  expect(await faultOf(Buffer.concat([packed, packed]))).toBe("damaged");
});

test("a fault that is found while loading leaves the database as it was", async () => {
  const { sql } = database;
  const bad = [
    edited('"migrations":[', '"migrations":[4102444800000,'),
    edited('{"table":"keys"', '{"table":"pg_class"'),
    edited('"columns":["id"', '"columns":["id\\"; --"'),
    edited("Porto", "Braga"),
    packed.subarray(0, -1),
    ...fc.sample(placeIn(plain), { seed: 2, numRuns: 6 }).map((at) => flipped(plain, at)),
  ];
  await expect(restore(sql, bad[0])).rejects.toThrow("newer release");
  for (const bytes of bad) await expect(restore(sql, bytes)).rejects.toThrow(BadBackup);
  expect(await tableNames(sql)).toEqual([]);

  await migrate(sql);
  await sql`insert into settings values ('secret', 'of the first start')`;
  const before = await dump(sql);
  await expect(restore(sql, plain.subarray(0, -1))).rejects.toThrow("cut off");
  expect(await dump(sql)).toEqual(before);
});
