import { expect, onTestFinished, test } from "vitest";
import { type Client, describeRoutes, openCluster } from "./cluster";

const UNUSUAL = {
  DateStyle: "German, DMY",
  default_transaction_isolation: "repeatable read",
  extra_float_digits: "-14",
};

async function expectExactAnswers(server: Client) {
  const ana = server.about("default", "ana");
  const exact = { _confidence: 0.1 + 0.2 + 0.4321, observed_at: "2021-02-03T04:05:06.789Z" };
  await Promise.all(Array.from({ length: 12 }, () => ana.write("Likes tea", exact)));
  expect((await ana.recall()).rows).toMatchObject([{ ...exact, seen_count: 12 }]);
}

describeRoutes((route) => {
  async function open(defaults: Record<string, string>) {
    const cluster = await openCluster(route, defaults);
    onTestFinished(cluster.close);
    return cluster;
  }

  if (route === "directly") {
    test("the database's defaults for times, isolation and numbers change nothing", async () => {
      await expectExactAnswers(await (await open(UNUSUAL)).start());
    });

    test("a server opens as many connections as its pool has, and one to probe on", async () => {
      const cluster = await open({});
      await expectExactAnswers(await cluster.start({ CREDENCE_POOL_SIZE: "2" }));
      const others = () => cluster.sql`
        select from pg_stat_activity
        where datname = current_database() and application_name like 'credence %'`;
      await expect.poll(others, { timeout: 30_000 }).toHaveLength(3);
    });
    return;
  }

  test("the database's default for times changes nothing", async () => {
    await expectExactAnswers(await (await open({ DateStyle: UNUSUAL.DateStyle })).start());
  });

  test.each(["default_transaction_isolation", "extra_float_digits"] as const)(
    "an unusual %s, which cannot be replaced, stops the start before any change",
    async (name) => {
      const cluster = await open({ [name]: UNUSUAL[name] });
      await expect(cluster.start()).rejects.toThrow(`ALTER ROLE CURRENT_USER SET ${name}`);
      expect(await cluster.sql`select tablename from pg_tables where schemaname = 'public'`).toEqual([]);
    },
  );
});
