import { afterAll, beforeAll, expect, test } from "vitest";
import { createServices } from "@/lib/services";
import { openTestApi, type TestApi } from "@/test/support/api";

let api: TestApi;
beforeAll(async () => {
  api = await openTestApi();
});
afterAll(() => api.close());

test("the first start makes `default`, and a later one does not bring it back", async () => {
  const { body } = await api.call("GET", "/v1/stores/default");
  expect(body.store).toMatchObject({ confidence_floor: 0.5, on_below_floor: "hold" });
  await api.call("DELETE", "/v1/stores/default");
  await createServices({ ...api.services, adminKey: api.adminKey });
  expect((await api.call("GET", "/v1/stores/default")).status).toBe(404);
});

test("two first starts at once make one `default`", async () => {
  await api.sql`delete from settings`;
  await Promise.all([1, 2].map(() => createServices({ ...api.services, adminKey: api.adminKey })));
  expect((await api.call("GET", "/v1/stores/default/ledger")).body.rows).toHaveLength(1);
});

test("of several stores made at once with one name, one is created, with the defaults", async () => {
  const answers = await Promise.all(
    [1, 2, 3].map(() => api.call("POST", "/v1/stores", { body: { name: "oak" } })),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 409, 409]);
  expect(answers.find(({ status }) => status === 201)?.body.store).toMatchObject({
    confidence_floor: null,
    on_below_floor: "refuse",
    max_entries: 8,
    max_characters: 2000,
    max_system_entries: 2,
    recall_log_days: 30,
  });
});

test("a change touches only what it names, and the ledger has only what differed", async () => {
  const path = `/v1/stores/${await api.createStore({ confidence_floor: 0.7, max_entries: 3 })}`;
  const change = { confidence_floor: null, max_entries: null, max_characters: 2000 };
  const { body } = await api.call("PATCH", path, { body: change });
  expect(body.store).toMatchObject({ confidence_floor: null, max_entries: 3 });
  expect((await api.call("PATCH", path, { body: {} })).body).toEqual(body);

  const { rows } = (await api.call("GET", `${path}/ledger`)).body;
  expect(rows).toMatchObject([{ action: "change_policy" }, { action: "create_store" }]);
  expect(rows[0].details).toEqual({ changes: { confidence_floor: { from: 0.7, to: null } } });
});

test("deleting a store takes its memories and pinned keys, and leaves a record", async () => {
  const store = await api.createStore();
  const path = `/v1/stores/${store}`;
  const { secret: key } = await api.createKey({ store });
  await api.call("POST", `${path}/memories`, { key, body: { subject: "ana", body: "Prefers tea." } });
  const recall = (secret: string) =>
    api.call("POST", `${path}/recall`, { key: secret, body: { subject: "ana" } });
  expect((await recall(key)).body.rows).toHaveLength(1);

  expect((await api.call("DELETE", path)).status).toBe(204);
  await api.createStore({ name: store });
  expect((await recall(key)).status).toBe(401);
  expect((await recall(api.adminKey)).body.rows).toEqual([]);
  expect(
    await api.sql`select 1 from ledger where action = 'delete_store' and details->>'name' = ${store}`,
  ).toHaveLength(1);
});

test("paging gives each store once, by name", async () => {
  for (const name of ["a_b", "a-b", "ab"]) await api.createStore({ name });
  const names: string[] = [];
  let cursor: string | null = null;
  do {
    const { body } = await api.call("GET", "/v1/stores", { query: { limit: 2, cursor } });
    names.push(...body.rows.map((store: { name: string }) => store.name));
    cursor = body.next_cursor;
  } while (cursor);
  expect(names).toEqual((await api.sql`select name from stores`).map(({ name }) => name).sort());
});

test.each([
  ["agent", false, [403, 403, 403, 403, 403]],
  ["viewer", false, [200, 200, 403, 403, 403]],
  ["steward", false, [200, 200, 200, 403, 403]],
  ["admin", true, [200, 200, 200, 403, 403]],
  ["admin", false, [200, 200, 200, 201, 204]],
] as const)(
  "%s (pinned: %s) lists, gets, changes, creates and deletes with %j",
  async (role, pinned, statuses) => {
    const store = await api.createStore();
    const { secret: key } = await api.createKey({ role, store: pinned ? store : null });
    const answers = [
      await api.call("GET", "/v1/stores", { key }),
      await api.call("GET", `/v1/stores/${store}`, { key }),
      await api.call("PATCH", `/v1/stores/${store}`, { key, body: { max_entries: 5 } }),
      await api.call("POST", "/v1/stores", { key, body: { name: `${store}-2` } }),
      await api.call("DELETE", `/v1/stores/${store}`, { key }),
    ];
    expect(answers.map(({ status }) => status)).toEqual(statuses);
  },
);

test("a pinned key sees its own store alone, and cannot tell which others exist", async () => {
  const store = await api.createStore();
  const { secret: key } = await api.createKey({ role: "steward", store });
  expect((await api.call("GET", "/v1/stores", { key })).body.rows).toMatchObject([{ name: store }]);
  for (const other of [await api.createStore(), "absent"]) {
    expect((await api.call("GET", `/v1/stores/${other}`, { key })).status).toBe(403);
    expect((await api.call("PATCH", `/v1/stores/${other}`, { key, body: {} })).status).toBe(403);
  }
});
