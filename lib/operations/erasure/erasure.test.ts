import { expect, onTestFinished, test } from "vitest";
import { createServices } from "@/lib/services";
import { bodies, CLAIM, HOLD, outcome, serveStores } from "@/test/api/store-client";
import { openTestApi } from "@/test/support/api";
import { startEmbeddingServer } from "@/test/support/embedding-server";
import { untilMeaning } from "@/test/support/meaning";
import { tablesHolding } from "@/test/support/search-database";
import { startTestServer } from "@/test/support/server";
import { recall } from "../recall/recall";

const openStore = serveStores();

test("an erased memory's text is in no table, statistic or search result", async () => {
  const store = await openStore(HOLD);
  const everywhere = { tags: ["quokka"], metadata: { pet: "quokka" }, session_id: "quokka" };
  await store.batch(Array.from({ length: 20 }, (_, n) => ({ body: `Other note ${n}` })));
  const first = await store.add("Keeps a quokka", everywhere);
  const second = await store.add("Keeps two of the quokka", { supersedes: first.id });
  await store.decided(first.id, "assess", {
    confidence: 0.8,
    reason: "Saw the quokka",
    evidence: [{ kind: "text", ref: "quokka" }],
  });
  const claim = await store.add("A quokka is no pet", {
    ...CLAIM,
    evidence: [{ kind: "text", ref: "quokka law" }],
    admission: "quokka",
  });
  expect((await store.recall({ query: "keeps" })).rows).toHaveLength(1);
  await store.api.services.recallLog.flush();
  expect(await tablesHolding(store.api.sql, "quokka")).toEqual(
    expect.arrayContaining(["ledger", "memories"]),
  );

  expect((await store.call("DELETE", `/memories/${second.id}`)).body).toEqual({ erased: 2 });
  expect((await store.call("DELETE", `/memories/${claim.id}`)).body).toEqual({ erased: 1 });
  await store.recall({ query: "anything" });

  expect(await tablesHolding(store.api.sql, "quokka")).toEqual([]);
  expect((await store.preview({ query: "quokka" })).explanation).toEqual({ attached: [], left_out: [] });
  expect(await store.list({ view: "all" })).toMatchObject({ total: 20 });
  const { rows } = (await store.call("GET", "/ledger", { query: { memory_id: first.id } })).body;
  expect(rows).toMatchObject([
    { action: "erase", actor: { name: "admin key" }, memory: null },
    { action: "assess", confidence: 0.8, reason: null, evidence: [] },
  ]);
});

test("vectors go with their memory, their subject and their store, and are in no statistic", async () => {
  const standIn = await startEmbeddingServer();
  const api = await openTestApi(standIn.model());
  onTestFinished(() => api.close().finally(standIn.close));
  const S = `/v1/stores/${await api.createStore()}`;
  const memories = ["ana", "ana", "ben", "cleo"].map((subject, n) => ({ subject, body: `Keeps pet ${n}` }));
  const { results } = (await api.call("POST", `${S}/memories/batch`, { body: { memories } })).body;
  await untilMeaning(api);
  const stored = await api.sql`select encode(vector, 'hex') as hex from vectors order by seq`;
  const holders = () => Promise.all(stored.map(async ({ hex }) => String(await tablesHolding(api.sql, hex))));
  expect(await holders()).toEqual(["vectors", "vectors", "vectors", "vectors"]);

  await api.call("DELETE", `${S}/memories/${results[0].memory.id}`);
  await api.call("DELETE", `${S}/memories`, { query: { subject: "ben" } });
  expect(await holders()).toEqual(["", "vectors", "", "vectors"]);
  await api.call("DELETE", S);
  expect(await api.sql`select from vectors union all select from vector_progress`).toHaveLength(0);
});

test("a version that is not the current one is erased alone", async () => {
  const store = await openStore();
  const first = await store.add("Lives in Faro");
  const second = await store.add("Lives in Porto", { supersedes: first.id });
  const third = await store.add("Lives in Braga", { supersedes: second.id });
  expect((await store.call("DELETE", `/memories/${second.id}`)).body).toEqual({ erased: 1 });
  expect((await store.get(first.id)).memory.superseded_by).toBe(third.id);
  expect((await store.call("DELETE", `/memories/${first.id}`)).body).toEqual({ erased: 1 });
  expect(bodies((await store.recall()).rows)).toEqual(["Lives in Braga"]);
  expect(outcome(await store.call("DELETE", `/memories/${first.id}`))).toBe("404 not_found");
});

test("erasing a subject takes its name and its text, and nobody else's", async () => {
  const [store, other] = [await openStore(HOLD), await openStore()];
  const gone = await store.add("Collects wombats", { subject: "zelda" });
  await store.decided(gone.id, "reject", { reason: "zelda denies the wombats" });
  await store.add("Collects stamps", { subject: "zelda", _confidence: 0.1 });
  await store.batch([
    { body: "Likes tea" },
    { subject: "zeld", body: "Likes coffee" },
    { ...CLAIM, body: "Tea is free" },
  ]);
  await other.add("Likes milk");
  await store.recall({ subject: "zelda" });
  expect(await tablesHolding(store.api.sql, "zelda")).toEqual(expect.arrayContaining(["ledger", "scopes"]));

  const agent = await store.as();
  expect((await agent.call("DELETE", "/memories", { query: { subject: "zelda" } })).body).toEqual({
    erased: 2,
  });

  expect(await tablesHolding(store.api.sql, "zelda")).toEqual([]);
  expect(await tablesHolding(store.api.sql, "wombat")).toEqual([]);
  expect(bodies((await store.list({ view: "all" })).rows)).toEqual([
    "Tea is free",
    "Likes coffee",
    "Likes tea",
  ]);
  expect((await other.list()).total).toBe(1);
  await store.add("Is new here", { subject: "zelda" });
  expect(await store.recall({ subject: "zelda" })).toMatchObject({
    trusted_rows: 1,
    below_floor_filtered: 0,
  });
});

test("erasing a subject takes its logged recalls, and those on their way in any process", async () => {
  const store = await openStore();
  const { api } = store;
  const elsewhere = {
    ...(await api.contextFor()),
    ...(await createServices({ ...api.services, adminKey: api.adminKey })),
  };
  await store.add("Likes tea", { subject: "yolanda" });
  await store.recall({ subject: "yolanda", query: "tea with a bilby" });
  await api.services.recallLog.flush();
  expect(await tablesHolding(api.sql, "bilby")).toEqual(["recalls"]);

  // The second has no memories, so only the log knows of it.
  for (const subject of ["yolanda", "yolanda's twin"]) {
    await recall(elsewhere, store.name, { subject, query: "tea with another bilby" });
    await store.call("DELETE", "/memories", { query: { subject } });
  }
  await recall(elsewhere, store.name, { subject: "ana", query: "stays" });
  await elsewhere.recallLog.close();

  expect(await tablesHolding(api.sql, "bilby")).toEqual([]);
  expect(await tablesHolding(api.sql, "yolanda")).toEqual([]);
  expect((await store.call("GET", "/recalls")).body.rows).toMatchObject([{ query: "stays" }]);
});

test.each([{}, { subject: "" }, { user_id: "ana" }])(
  "an erasure with %o for a subject erases nothing",
  async (query) => {
    const store = await openStore();
    await store.add("Likes tea");
    const pinned = await store.as({ subject: "ana" });
    expect(outcome(await store.call("DELETE", "/memories", { query }))).toBe("400 invalid_input");
    expect(outcome(await pinned.call("DELETE", "/memories", { query }))).toBe("400 invalid_input");
    expect((await store.list()).total).toBe(1);
  },
);

test("a capped key erases only what it wrote, and an agent no system claim", async () => {
  const store = await openStore();
  const [capped, agent] = [await store.as({ confidence_cap: 0.5 }), await store.as()];
  const [own, others, claim] = [
    await capped.add("Mine"),
    await store.add("Theirs"),
    await agent.add("A claim", CLAIM),
  ];
  expect(outcome(await capped.call("DELETE", `/memories/${others.id}`))).toBe("403 forbidden");
  expect(outcome(await capped.call("DELETE", "/memories", { query: { subject: "ana" } }))).toBe(
    "403 forbidden",
  );
  expect(outcome(await agent.call("DELETE", `/memories/${claim.id}`))).toBe("403 forbidden");
  expect(outcome(await capped.call("DELETE", `/memories/${own.id}`))).toBe("200");
});

test("the server's log never had the text or the name, even at its most detailed", async () => {
  const server = await startTestServer({ env: { CREDENCE_LOG_LEVEL: "debug" } });
  const call = (method: string, path: string, body?: object) =>
    fetch(`${server.url}/v1/stores/default${path}`, {
      method,
      headers: { authorization: `Bearer ${server.adminKey}` },
      body: JSON.stringify(body),
    });
  await call("POST", "/memories", { subject: "zelda", body: "Keeps a quokka", _confidence: 0.9 });
  await call("POST", "/memories", { subject: "zelda", body: "Keeps a quokka", _confidence: "quokka" });
  await call("POST", "/recall", { subject: "zelda", query: "quokka" });
  await call("GET", "/memories?q=quokka");
  await call("DELETE", "/memories?subject=zelda");
  await server.stop();
  expect(server.output()).toContain('"method":"DELETE"');
  expect(server.output()).not.toMatch(/quokka|zelda/);
});
