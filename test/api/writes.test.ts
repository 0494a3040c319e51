import { expect, test } from "vitest";
import classes from "@/test/fixtures/vectors/classes.json";
import { bodies, CLAIM, codes, ids, outcome, serveStores } from "./store-client";

const openStore = serveStores();

test("a write answers with the memory, its defaults and its author", async () => {
  const store = await openStore();
  const bot = await store.as({ name: "support-bot" });
  const { status, body } = await bot.write(" Use pnpm, not npm.\n");
  expect(status).toBe(201);
  expect(body.gate).toEqual({ outcome: "stored", requested_importance: 0.5, warnings: [] });
  expect(body.memory).toMatchObject({
    store: store.name,
    subject: "ana",
    bucket: "learned",
    body: " Use pnpm, not npm.\n",
    tags: [],
    metadata: {},
    session_id: null,
    class: null,
    importance: 0.5,
    tier: "working",
    _confidence: 0.9,
    claimed_confidence: 0.9,
    assessed: false,
    status: "active",
    withheld: [],
    claimed_admission: null,
    evidence: [],
    as_of: null,
    author: { id: bot.id, name: "support-bot", kind: "key" },
    observed_at: body.memory.created_at,
    expires_at: null,
    supersedes: null,
    superseded_by: null,
    seen_count: 1,
    revision: 1,
  });
  expect((await store.get(body.memory.id)).memory).toEqual(body.memory);
});

test("every class vector is stamped, and a changed importance is said", async () => {
  const store = await openStore();
  const results = await store.batch(
    classes.map(({ body, tags, importance }, at) => ({ body, tags, importance, subject: `s${at}` })),
  );
  for (const [at, vector] of classes.entries()) {
    expect(results[at].memory).toMatchObject(vector.expect);
    expect(results[at].gate.requested_importance).toBe(vector.importance);
    const changed = vector.importance !== vector.expect.importance;
    expect(codes(results[at].gate.warnings)).toEqual(changed ? ["importance_adjusted"] : []);
  }
});

test("a body that no note could carry is stored with a warning", async () => {
  const store = await openStore({ max_characters: 3 });
  expect((await store.write("🍵🍵🍵")).body.gate.warnings).toEqual([]);
  expect(codes((await store.write("four")).body.gate.warnings)).toEqual(["longer_than_note"]);
  expect((await store.add("🍵".repeat(32_000))).body).toHaveLength(64_000);
});

test("bad input names its field and stores nothing", async () => {
  const store = await openStore();
  const cases = [
    ["body", { body: "" }],
    ["body", { body: " \n" }],
    ["body", { body: "a\0b" }],
    ["body", { body: "half \ud83c" }],
    ["bucket", { bucket: "usr" }],
    ["subject", { subject: null }],
    ["subject", { ...CLAIM, subject: "ana" }],
    ["tags", { tags: ["\0"] }],
    ["metadata", { metadata: { a: "\ud83c" } }],
    ["class", { class: "knowledge" }],
    ["author", { author: { name: "someone" } }],
    ["evidence", { ...CLAIM, evidence: [] }],
    ["evidence", { ...CLAIM, evidence: [{ kind: "memory", ref: "no-such-id" }] }],
  ] as const;
  for (const [field, write] of cases) {
    const answer = await store.write("Likes tea", write);
    expect([outcome(answer), answer.body.error?.details.field]).toEqual(["400 invalid_input", field]);
  }
  expect((await store.list({ view: "all" })).total).toBe(0);
});

test("quotes, backslashes and array syntax come back as they were written", async () => {
  const store = await openStore();
  const text = `O'Neil's "tea" \\ 100% {a,b} $1 🍵`;
  const fields = {
    subject: text,
    session_id: text,
    tags: [text, "NULL", " ", "{}"],
    metadata: { [text]: text },
  };
  const { id } = await store.add(text, fields);
  expect((await store.get(id)).memory).toMatchObject({ body: text, ...fields });
  expect(ids((await store.list({ subject: text, tag: text, session_id: text, q: text })).rows)).toEqual([id]);
  expect(ids((await store.recall({ subject: text, tags: fields.tags, query: text })).rows)).toEqual([id]);
});

test("metadata is only data: it changes no owner", async () => {
  const store = await openStore();
  const metadata = { user_id: "ben", subject: "ben", bucket: "system", _confidence: 1 };
  expect(await store.add("Likes tea", { metadata })).toMatchObject({
    subject: "ana",
    _confidence: 0.9,
    metadata,
  });
  expect((await store.recall({ subject: "ben" })).rows).toEqual([]);
});

test.each([
  ["2026-03-01T19:00:00-08:00", "2026-03-02T03:00:00.000Z"],
  ["2026-03-01T19:00:00", "2026-03-01T19:00:00.000Z"],
  ["1850-06-01T00:00:00.001Z", "1850-06-01T00:00:00.001Z"],
  ["0001-01-01", "0001-01-01T00:00:00.000Z"],
  ["unknown", null],
])("observed at %s is kept as %s", async (observed_at, kept) => {
  const store = await openStore();
  const { id } = await store.add("Likes tea", { observed_at, expires_at: "9999-12-31" });
  const times = { observed_at: kept, expires_at: "9999-12-31T00:00:00.000Z" };
  expect((await store.get(id)).memory).toMatchObject(times);
  expect((await store.recall()).rows).toMatchObject([times]);
});

test("a batch is written in order, and a bad item stops no other", async () => {
  const store = await openStore({ confidence_floor: 0.5 });
  const results = await store.batch([
    { body: "one" },
    { body: "" },
    { body: "two", subject: "ben" },
    { body: "low", _confidence: 0.1 },
    { body: "one" },
    { body: "lost", supersedes: "nothing" },
    { body: "three", ...CLAIM },
  ]);
  expect(results.map((each) => each.gate?.outcome ?? each.error.code)).toEqual([
    "stored",
    "invalid_input",
    "stored",
    "sub_floor_write",
    "duplicate",
    "not_found",
    "stored",
  ]);
  expect([results[0].memory.seen_count, results[4].memory.seen_count]).toEqual([1, 2]);
  expect(bodies((await store.list({ view: "all", order: "oldest" })).rows)).toEqual(["one", "two", "three"]);
});

test("a batch takes 0 to 500 items of any shape", async () => {
  const store = await openStore();
  const send = (memories: unknown[]) => store.call("POST", "/memories/batch", { body: { memories } });
  expect((await send([])).body).toEqual({ results: [] });
  expect((await send([null, 1, "x", []])).body.results).toMatchObject(
    Array(4).fill({ error: { code: "invalid_input" } }),
  );
  expect(outcome(await send(Array(501).fill({ subject: "ana", body: "x" })))).toBe("400 invalid_input");
});

test("twenty different writes at once are all kept, and all recalled", async () => {
  const store = await openStore({ max_entries: 100 });
  const written = await Promise.all(
    Array.from({ length: 20 }, async (_, at) => {
      const { id } = await store.add(`Fact ${at}`);
      expect(ids((await store.recall()).rows)).toContain(id);
      return id;
    }),
  );
  expect(ids((await store.list()).rows).sort()).toEqual(written.sort());
});

test("values at the edge of their columns are kept exactly", async () => {
  const store = await openStore({ confidence_floor: Number.MIN_VALUE });
  const fields = {
    _confidence: Number.MIN_VALUE,
    importance: 0.1 + 0.2,
    as_of: "0001-01-01",
    metadata: JSON.parse('{"__proto__":{"a":1},"toJSON":"x","large":1e308,"escaped":"\\\\u0000"}'),
  };
  const { id } = await store.add("Closes at six", { ...CLAIM, ...fields });
  await store.decided(id, "admit");
  for (const { rows } of [await store.list(), await store.recall()]) {
    expect(rows).toMatchObject([fields]);
    expect(Object.keys(rows[0].metadata)).toContain("__proto__");
  }
});
