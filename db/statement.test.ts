import { sql } from "drizzle-orm";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { openEmptyDatabase, type TestDatabase } from "@/test/support/database";
import { command, statement, value } from "./statement";

let database: TestDatabase;

const add = command(sql`insert into numbers values (${value("number")})`);
const total = statement(
  { sum: sql<number>`coalesce(sum(number), 0)::int` },
  (sum) => sql`select ${sum} from numbers`,
);

beforeAll(async () => {
  database = await openEmptyDatabase();
  await database.sql`create table numbers (number int primary key)`;
});
beforeEach(() => database.sql`truncate numbers`);
afterAll(() => database.close());

test("statements sent together run in order, and each gets its own rows", async () => {
  const answers = await database.db.transaction((tx) =>
    Promise.all([total(tx), add(tx, { number: 2 }), total(tx), add(tx, { number: 3 }), total(tx)]),
  );
  expect(answers).toEqual([[{ sum: 0 }], [], [{ sum: 2 }], [], [{ sum: 5 }]]);
});

test("a failure among them keeps its cause, and undoes the others", async () => {
  const twice = database.db.transaction((tx) =>
    Promise.all([add(tx, { number: 1 }), add(tx, { number: 1 }), total(tx)]),
  );
  await expect(twice).rejects.toMatchObject({ code: "23505" });
  expect(await total(database.db)).toEqual([{ sum: 0 }]);
});

test("outside a transaction, one statement's failure is not another's", async () => {
  await Promise.allSettled([add(database.db, { number: 1 }), add(database.db, { number: 1 })]);
  expect(await total(database.db)).toEqual([{ sum: 1 }]);
});
