import { afterAll, beforeAll, expect, test } from "vitest";
import { openTestApi, type TestApi } from "@/test/support/api";

let api: TestApi;
beforeAll(async () => {
  api = await openTestApi();
});
afterAll(() => api.close());

const recall = (key: string) => api.call("POST", "/v1/stores/default/recall", { key });
const write = (key: string, body: string) =>
  api.call("POST", "/v1/stores/default/memories", { key, body: { subject: "ana", body, _confidence: 0.9 } });

test("a secret is shown once and kept nowhere, and the ledger does not name a pinned subject", async () => {
  const { id, secret } = await api.createKey({ name: "bot", store: "default", subject: "ana-lima" });
  const listed = (await api.call("GET", "/v1/keys")).body;
  expect(listed.rows[0]).toMatchObject({
    id,
    store: "default",
    subject: "ana-lima",
    requests_per_minute: 12_000,
  });
  const ledger = JSON.stringify(await api.sql`select * from ledger`);
  expect(ledger).toContain(id);
  expect(ledger).not.toContain("ana-lima");
  expect(JSON.stringify([listed, ledger, await api.sql`select * from keys`])).not.toContain(secret);
});

test("a revoked key fails at once, and what it wrote keeps its author", async () => {
  const { id, secret } = await api.createKey({ name: "old bot" });
  const { memory } = (await write(secret, "Prefers tea.")).body;
  expect((await api.call("DELETE", `/v1/keys/${id}`)).status).toBe(204);
  expect((await recall(secret)).status).toBe(401);
  expect((await api.call("DELETE", `/v1/keys/${id}`)).status).toBe(404);
  const { body } = await api.call("GET", `/v1/stores/default/memories/${memory.id}`);
  expect(body.memory.author).toEqual({ id, name: "old bot", kind: "key" });
});

test("a cap takes hold at the next write, and null lifts it", async () => {
  const { id, secret } = await api.createKey();
  await api.call("PATCH", `/v1/keys/${id}`, { body: { confidence_cap: 0.6 } });
  expect((await write(secret, "Lives in Porto.")).body.memory._confidence).toBe(0.6);
  await api.call("PATCH", `/v1/keys/${id}`, { body: { confidence_cap: null } });
  expect((await write(secret, "Keeps bees.")).body.memory._confidence).toBe(0.9);
});

test("a key over its rate is told when to come back, and slows no other", async () => {
  const limited = await api.createKey({ requests_per_minute: 2 });
  const answers = await Promise.all([1, 2, 3].map(() => recall(limited.secret)));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 429]);
  const wait = Number(answers.find(({ status }) => status === 429)?.headers.get("retry-after"));
  expect(wait).toBeGreaterThan(0);
  expect(wait).toBeLessThanOrEqual(60);
  for (const requests_per_minute of [2, null]) {
    expect((await recall((await api.createKey({ requests_per_minute })).secret)).status).toBe(200);
  }
});

test.each([
  [{ role: "agent" }, [403, 403, 403, 403]],
  [{ role: "viewer" }, [403, 403, 403, 403]],
  [{ role: "steward" }, [200, 200, 403, 403]],
  [{ role: "admin", store: "default" }, [403, 403, 403, 403]],
  [{ role: "admin", confidence_cap: 0.8 }, [200, 403, 403, 204]],
  [{ role: "admin" }, [200, 200, 201, 204]],
] as const)("%j lists, caps, creates and revokes with %j", async (input, statuses) => {
  const { secret: key } = await api.createKey(input);
  const path = `/v1/keys/${(await api.createKey()).id}`;
  const answers = [
    await api.call("GET", "/v1/keys", { key }),
    await api.call("PATCH", path, { key, body: { confidence_cap: 0.4 } }),
    await api.call("POST", "/v1/keys", { key, body: { name: "uncapped", role: "agent" } }),
    await api.call("DELETE", path, { key }),
  ];
  expect(answers.map(({ status }) => status)).toEqual(statuses);
});

test("a pin needs a store that exists, and a subject needs an agent", async () => {
  const create = (input: object) => api.call("POST", "/v1/keys", { body: { name: "bot", ...input } });
  expect((await create({ role: "agent", store: "absent" })).status).toBe(404);
  expect((await create({ role: "viewer", subject: "ana" })).status).toBe(400);
  expect((await create({ role: "agent", subject: "ana" })).status).toBe(201);
});

test("paging goes on from a key that was revoked meanwhile", async () => {
  const [older, newer] = [await api.createKey(), await api.createKey()];
  const { next_cursor: cursor } = (await api.call("GET", "/v1/keys", { query: { limit: 1 } })).body;
  await api.call("DELETE", `/v1/keys/${newer.id}`);
  expect((await api.call("GET", "/v1/keys", { query: { cursor } })).body.rows[0].id).toBe(older.id);
});
