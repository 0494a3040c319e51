import { expect, test } from "vitest";
import { bodies, CLAIM, HOLD, outcome, serveStores } from "./store-client";

const openStore = serveStores();

test.each([
  ["agent", ["write", "recall", "list"]],
  ["viewer", ["recall", "list", "withheld", "preview", "census", "ledger", "subjects"]],
  [
    "steward",
    ["write", "recall", "list", "withheld", "preview", "census", "ledger", "subjects", "decide", "policy"],
  ],
] as const)("the role %s may do only its part", async (role, allowed) => {
  const store = await openStore();
  const { id } = await store.add("Likes tea");
  const key = await store.as({ role });
  const answers = {
    write: await key.write("Has a dog"),
    recall: await key.call("POST", "/recall", { body: {} }),
    list: await key.call("GET", "/memories"),
    withheld: await key.call("GET", "/memories", { query: { view: "below_floor" } }),
    preview: await key.call("POST", "/preview", { body: {} }),
    census: await key.call("GET", "/census"),
    ledger: await key.call("GET", "/ledger"),
    subjects: await key.call("GET", "/subjects"),
    decide: await key.decide(id, "assess", { confidence: 1 }),
    policy: await key.call("PATCH", "", { body: { confidence_floor: 0 } }),
    destroy: await key.call("DELETE", ""),
  };
  const passed = Object.entries(answers).filter(([, answer]) => outcome(answer) !== "403 forbidden");
  expect(passed.map(([name]) => name)).toEqual(allowed);
  for (const [, { status }] of passed) expect(status).toBeLessThan(300);
});

test("an agent decides nothing through a batch either", async () => {
  const store = await openStore();
  const bot = await store.as();
  const { id } = await bot.add("Closes at six", CLAIM);
  const { body } = await bot.call("POST", "/decisions/batch", {
    body: { decisions: [{ memory_id: id, action: "admit" }] },
  });
  expect((body.results?.[0] ?? body).error.code).toBe("forbidden");
  expect((await store.get(id)).memory.status).toBe("candidate");
});

test("an agent sees a withheld memory only if it wrote it, and never its history", async () => {
  const store = await openStore(HOLD);
  const [writer, other] = [await store.as(), await store.as()];
  const memory = await writer.add("Maybe likes tea", { _confidence: 0.2, tags: ["private"] });
  expect(await writer.get(memory.id)).toEqual({ taint: "untrusted", memory });
  expect(outcome(await other.call("GET", `/memories/${memory.id}`))).toBe("404 not_found");

  const repeat = (tags: string[]) => other.write("Maybe likes tea", { _confidence: 0.2, tags });
  const [matching, differing] = [await repeat(["private"]), await repeat(["public"])];
  expect(matching.body.memory).toEqual({ id: memory.id, status: "active", withheld: ["below_floor"] });
  // Warnings that differed would tell it what the withheld row holds.
  expect(differing.body).toEqual(matching.body);
});

test("correcting another's withheld memory reveals nothing of it", async () => {
  const store = await openStore(HOLD);
  const hidden = { tags: ["private"], metadata: { note: "private" }, session_id: "private" };
  const { id } = await store.add("Maybe likes tea", { _confidence: 0.2, ...hidden });
  const answer = await (await store.as()).write("Likes coffee", { supersedes: id });
  expect(JSON.stringify(answer.body)).not.toContain("private");
});

test("a claim's evidence reaches no agent but its author", async () => {
  const store = await openStore();
  const [writer, other] = [await store.as(), await store.as()];
  const { id } = await writer.add("Closes at six", CLAIM);
  await store.decided(id, "admit");
  for (const [key, evidence] of [
    [writer, CLAIM.evidence],
    [other, []],
  ] as const) {
    const seen = [
      (await key.get(id)).memory,
      (await key.list()).rows[0],
      (await key.recall()).rows[0],
      await key.add("Closes at six", CLAIM),
    ];
    expect(seen.map((memory) => memory.evidence)).toEqual(Array(4).fill(evidence));
  }
});

test("a capped key corrects only what it wrote", async () => {
  const store = await openStore(HOLD);
  const capped = await store.as({ confidence_cap: 0.8 });
  const [own, others] = [await capped.add("Has a dog"), await store.add("Likes tea")];
  expect(outcome(await capped.write("Has a cat", { supersedes: own.id }))).toBe("201");
  expect(outcome(await capped.write("Hates tea", { supersedes: others.id }))).toBe("403 forbidden");
});

test("a key pinned to a subject reaches that subject and the system claims alone", async () => {
  const store = await openStore(HOLD);
  const bens = await store.add("Of Ben", { subject: "ben" });
  await store.add("Held, of Ben", { subject: "ben", _confidence: 0 });
  const pinned = await store.as({ store: store.name, subject: "ana" });
  expect((await pinned.add("Of Ana", { subject: null })).subject).toBe("ana");
  await store.decided((await pinned.add("Of all", CLAIM)).id, "admit");

  for (const answer of [await pinned.list(), await pinned.recall({ subject: null })]) {
    expect([bodies(answer.rows).sort(), answer.below_floor_filtered]).toEqual([["Of Ana", "Of all"], 0]);
  }
  const ben = { subject: "ben" };
  expect(outcome(await pinned.write("x", ben))).toBe("403 forbidden");
  expect((await pinned.batch([{ body: "x", ...ben }]))[0].error.code).toBe("forbidden");
  expect(outcome(await pinned.call("POST", "/recall", { body: ben }))).toBe("403 forbidden");
  expect(outcome(await pinned.call("GET", "/memories", { query: ben }))).toBe("403 forbidden");
  expect(outcome(await pinned.call("GET", `/memories/${bens.id}`))).toBe("404 not_found");
  expect(outcome(await pinned.write("x", { supersedes: bens.id }))).toBe("404 not_found");
  const citing = { ...CLAIM, evidence: [{ kind: "memory", ref: bens.id }] };
  expect(outcome(await pinned.write("x", citing))).toBe("400 invalid_input");
});

test("nothing crosses stores, by pin or by id", async () => {
  const [store, elsewhere] = [await openStore(), await openStore()];
  const { id } = await elsewhere.add("Of another store");
  const stranger = await elsewhere.as({ role: "admin", store: store.name });
  expect(outcome(await stranger.write("x"))).toBe("403 forbidden");
  expect(outcome(await stranger.call("POST", "/recall", { body: {} }))).toBe("403 forbidden");
  expect(outcome(await store.call("GET", `/memories/${id}`))).toBe("404 not_found");
  expect(outcome(await store.decide(id, "reject"))).toBe("404 not_found");
  expect(outcome(await store.write("x", { supersedes: id }))).toBe("404 not_found");
});

test("a revoked key stops at once, and what it wrote keeps its author", async () => {
  const store = await openStore();
  const bot = await store.as({ name: "support-bot" });
  await bot.add("Likes tea");
  await bot.recall();
  await store.api.call("DELETE", `/v1/keys/${bot.id}`);
  expect(outcome(await bot.call("POST", "/recall", { body: {} }))).toBe("401 unauthenticated");
  expect((await store.list({ author_id: bot.id })).rows).toMatchObject([{ author: { name: "support-bot" } }]);
});
