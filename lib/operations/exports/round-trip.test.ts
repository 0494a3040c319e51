import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { EXPORT_FORMATS } from "@/lib/contract/exports";
import { openTestApi, type TestApi } from "@/test/support/api";

let api: TestApi;
beforeAll(async () => {
  api = await openTestApi();
});
afterAll(() => api.close());

const FLOOR = { confidence_floor: 0.5, on_below_floor: "hold" } as const;
const AWKWARD = [
  ..."=+-@'\",;\t\r\n \\#[{é茶😀\u2028\ufeff",
  "\r\n",
  "''",
  "null",
  "0,5",
  "007",
  "sep=",
  "1/2/2020",
];

const piece = fc.oneof(fc.constantFrom(...AWKWARD), fc.constantFrom(...AWKWARD), fc.string({ maxLength: 4 }));
const text = fc
  .array(piece, { minLength: 1, maxLength: 6 })
  .map((pieces) => pieces.join(""))
  .filter((joined) => joined.trim() !== "");
const writes = fc.record(
  {
    subject: text,
    body: text,
    bucket: fc.constantFrom("user", "learned"),
    _confidence: fc.constantFrom(0, 1e-7, 0.499, 0.5, 0.875, 1),
    tags: fc.uniqueArray(text, { maxLength: 3 }),
    session_id: text,
    metadata: fc.record({ note: text, list: fc.array(fc.integer(), { maxLength: 2 }) }),
    observed_at: fc.constantFrom("unknown", "2024-03-02T03:04:05.678Z"),
  },
  { requiredKeys: ["subject", "body"] },
);

const post = async (store: string, route: string, body: unknown) => {
  const answer = await api.call("POST", `/v1/stores/${store}/${route}`, { body });
  expect(answer.body.error).toBeUndefined();
  return answer.body;
};
const list = async (store: string, view: string) =>
  (await api.call("GET", `/v1/stores/${store}/memories?view=${view}&order=oldest&limit=500`)).body.rows;

const KEPT = [
  "subject",
  "body",
  "bucket",
  "tags",
  "metadata",
  "session_id",
  "_confidence",
  "observed_at",
  "withheld",
];
const kept = (rows) => rows.map((row) => Object.fromEntries(KEPT.map((field) => [field, row[field]])));

describe.each(EXPORT_FORMATS)("through %s", (format) => {
  async function copy(from: string, to: string) {
    const file = await fetch(`${api.url}/v1/stores/${from}/export?format=${format}`, {
      headers: { authorization: `Bearer ${api.adminKey}` },
    });
    return post(to, "import", new Uint8Array(await file.arrayBuffer()));
  }

  test("text comes back unchanged, and a second import adds nothing", async () => {
    const [from, to] = [await api.createStore(FLOOR), await api.createStore(FLOOR)];
    await post(from, "memories/batch", { memories: fc.sample(writes, { seed: 5, numRuns: 300 }) });
    const before = await list(from, "all");
    expect(before.length).toBeGreaterThan(280);

    expect(await copy(from, to)).toMatchObject({ format, problems: [] });
    expect(kept(await list(to, "all"))).toEqual(kept(before));
    for (const store of [from, to]) {
      expect(await copy(from, store)).toMatchObject({ stored: 0, held: 0, duplicate: before.length });
    }
  });

  test("a claim that cites a memory arrives in another store, saying what it cited", async () => {
    const [from, to] = [await api.createStore(), await api.createStore()];
    const { id } = (await post(from, "memories", { subject: "ana", body: "Was refunded in a week." })).memory;
    const seen = { kind: "text", ref: "Seen." };
    const claim = {
      bucket: "system",
      body: "Refunds take a week.",
      evidence: [{ kind: "memory", ref: id }, seen],
    };
    await post(from, "memories", claim);

    const byHand = await post(to, "import", JSON.stringify(claim));
    expect(byHand.problems).toMatchObject([{ message: expect.stringContaining("not in this store") }]);
    expect(await copy(from, to)).toMatchObject({ stored: 2, problems: [] });
    expect(await list(to, "candidates")).toMatchObject([
      { body: claim.body, evidence: [{ kind: "text", ref: expect.stringContaining(id) }, seen] },
    ]);
    for (const store of [from, to]) expect(await copy(from, store)).toMatchObject({ duplicate: 2 });
  });

  test("nothing withheld comes back to life", async () => {
    const [from, to] = [await api.createStore(FLOOR), await api.createStore(FLOOR)];
    const write = async (body: string, rest = {}) =>
      (await post(from, "memories", { subject: "ana", body, _confidence: 0.9, ...rest })).memory.id;
    const decide = (id: string, action: string, rest = {}) =>
      post(from, `memories/${id}/decisions`, { action, reason: "Checked.", ...rest });
    const claim = { subject: null, bucket: "system", evidence: [{ kind: "text", ref: "Seen." }] };

    await write("Lives in Porto.", { supersedes: await write("Lives in Faro.") });
    await write("May own a boat.", { _confidence: 0.2 });
    await decide(await write("Hates tea."), "reject");
    await decide(await write("Is a pilot."), "assess", { confidence: 0.1 });
    await write("Ships daily.", claim);
    await decide(await write("Refunds take a week.", claim), "admit");
    const expired = await write("Is on leave.", { expires_at: "2999-01-01" });
    await api.sql`update memories set expires_at = now() - interval '1 hour' where id = ${expired}`;

    await copy(from, to);
    const bodies = async (store: string, view: string) => (await list(store, view)).map(({ body }) => body);
    expect(await bodies(to, "served")).toEqual(["Lives in Porto."]);
    expect(await bodies(to, "below_floor")).toEqual(["May own a boat.", "Is a pilot."]);
    expect(await bodies(to, "candidates")).toEqual(["Ships daily.", "Refunds take a week."]);

    await copy(from, from);
    expect(await bodies(from, "served")).toEqual(["Lives in Porto.", "Refunds take a week."]);
  });
});
