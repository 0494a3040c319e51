import { afterAll, beforeAll, expect, test } from "vitest";
import { AuthorList } from "@/lib/contract/authors";
import { Calibration } from "@/lib/contract/calibration";
import { openTestApi, type TestApi } from "@/test/support/api";

let api: TestApi;
beforeAll(async () => {
  api = await openTestApi();
});
afterAll(() => api.close());

async function openStore() {
  const path = `/v1/stores/${await api.createStore({ confidence_floor: 0.5, on_below_floor: "hold" })}`;
  const post = async (route: string, body: object, key?: string) =>
    (await api.call("POST", `${path}/${route}`, { body, key })).body;
  return {
    path,
    post,
    calibration: async () => Calibration.parse((await api.call("GET", `${path}/calibration`)).body),
    authors: async (query = {}) =>
      AuthorList.parse((await api.call("GET", `${path}/authors`, { query })).body),
    /** A new key whose claims a steward has all reviewed. */
    async author(name: string, claim: number, kept: number, length: number) {
      const key = await api.createKey({ name });
      const memories = Array.from({ length }, (_, n) => ({
        subject: name,
        body: `Fact ${n}`,
        _confidence: claim,
      }));
      const { results } = await post("memories/batch", { memories }, key.secret);
      const decisions = memories.map((_, n) => ({
        memory_id: results[n].memory.id,
        ...(n < kept ? { action: "assess", confidence: 0.95 } : { action: "reject" }),
      }));
      await post("decisions/batch", { decisions });
      return key;
    },
  };
}

test("only the overconfident key is capped, the floor comes from the rest, and the cap is enforced", async () => {
  const store = await openStore();
  await store.author("careful", 0.85, 38, 40);
  const careless = await store.author("careless", 0.95, 10, 30);
  await store.author("new", 0.95, 0, 1);
  const found = await store.calibration();
  expect(found.authors.map((each) => [each.author.name, each.finding, each.suggested_cap])).toEqual([
    ["careful", "consistent", null],
    ["careless", "overconfident", 0.19],
    ["new", "too_few", null],
  ]);
  expect(found).toMatchObject({ suggested_floor: 0.8, floor_sample: { kept: 38, not_kept: 3 } });

  await api.call("PATCH", `/v1/keys/${careless.id}`, { body: { confidence_cap: 0.19 } });
  const next = await store.post(
    "memories",
    { subject: "ana", body: "Sure", _confidence: 1 },
    careless.secret,
  );
  expect(next).toMatchObject({ gate: { outcome: "held" }, memory: { _confidence: 0.19 } });
  expect((await store.calibration()).authors[1]).toMatchObject({ reviewed: 30, suggested_cap: null });
});

test("a memory counts once, in the band of its claim, by the verdict that stands", async () => {
  const store = await openStore();
  const { secret } = await api.createKey({ confidence_cap: 0.6 });
  const write = async (body: string, rest: object) => {
    const { memory } = await store.post("memories", { body, ...rest }, secret);
    return async (decision: object) =>
      (await store.post(`memories/${memory.id}/decisions`, decision)).decision;
  };
  const claim = await write("Refunds take a week", {
    bucket: "system",
    evidence: [{ kind: "text", ref: "The handbook" }],
    _confidence: 0.95,
  });
  await claim({ action: "reject" });
  await claim({ action: "admit" });
  const undone = await write("Undone", { subject: "ana", _confidence: 0.95 });
  await undone({ action: "revert", decision_id: (await undone({ action: "reject" })).id });
  await (await write("Lowered", { subject: "ana", _confidence: 0.7 }))({
    action: "assess",
    confidence: 0.49,
  });
  await (await write("Unclaimed", { subject: "ana" }))({ action: "assess", confidence: 0.5 });

  expect(await store.calibration()).toMatchObject({
    suggested_floor: null,
    floor_finding: "too_few",
    authors: [
      {
        reviewed: 3,
        unclaimed: { kept: 1 },
        bands: [
          { from: 0.7, kept: 0, not_kept: 1 },
          { from: 0.9, kept: 1, not_kept: 0 },
        ],
      },
    ],
  });
});

test("authors are listed a page at a time, with their verdicts, caps and quarantines", async () => {
  const store = await openStore();
  expect((await store.authors()).rows).toEqual([]);
  expect((await store.calibration()).authors).toEqual([]);
  const capped = await store.author("capped", 0.9, 2, 3);
  const revoked = await store.author("revoked", 0.9, 0, 20);
  await api.call("PATCH", `/v1/keys/${capped.id}`, { body: { confidence_cap: 0.7 } });
  await api.call("DELETE", `/v1/keys/${revoked.id}`);
  await store.post("quarantines", { author_id: revoked.id });

  const first = await store.authors({ limit: 1 });
  expect(first.rows).toMatchObject([
    { id: capped.id, memories: 3, kept: 2, not_kept: 1, confidence_cap: 0.7, quarantined: false },
  ]);
  expect(await store.authors({ cursor: first.next_cursor })).toMatchObject({
    rows: [{ name: "revoked", can_be_capped: false, quarantined: true }],
    next_cursor: null,
  });
  expect((await store.calibration()).authors[0]).toMatchObject({
    finding: "overconfident",
    suggested_cap: null,
  });
  expect((await api.call("GET", `${store.path}/authors?cursor=x`)).body.error.code).toBe("invalid_input");
});
