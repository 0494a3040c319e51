import { expect, test } from "vitest";
import reads from "@/test/fixtures/vectors/floor-read.json";
import writes from "@/test/fixtures/vectors/floor-write.json";
import { bodies, CLAIM, codes, HOLD, outcome, serveStores } from "./store-client";

const openStore = serveStores();

test("every write vector holds from the wire to the column and back", async () => {
  const store = await openStore();
  for (const [at, { floor, _confidence, expect: expected }] of writes.entries()) {
    await store.set({ confidence_floor: floor });
    const { status, body } = await store.write(`Fact ${at}`, { _confidence });
    const result =
      status === 422
        ? { error: body.error.code }
        : { stored: (await store.get(body.memory.id)).memory._confidence };
    expect(result, `vector ${at}`).toEqual(expected);
  }
});

test.each(reads)("lists and recalls agree on $confidences at floor $floor", async (vector) => {
  const store = await openStore();
  await store.batch(
    vector.confidences.map((each, at) => ({ body: `${at}`, _confidence: each ?? undefined })),
  );
  await store.set({ confidence_floor: vector.floor });
  for (const answer of [await store.list(), await store.recall()]) {
    expect({ ...answer, kept: bodies(answer.rows).map(Number).sort() }).toMatchObject(vector.expect);
  }
});

test("a refusal explains itself, is counted, and leaves no row", async () => {
  const store = await openStore({ confidence_floor: 0.8 });
  const errorOf = async (rest: object) => (await store.write("Likes tea", rest)).body.error;
  const details = { store: store.name, floor: 0.8 };
  expect(await errorOf({ _confidence: 0.4 })).toMatchObject({ details: { ...details, confidence: 0.4 } });
  expect(await errorOf({ _confidence: 90 })).toMatchObject({ details: { ...details, value: 90 } });
  expect(await errorOf({ _confidence: undefined })).toMatchObject({ details });
  await store.batch([0.1, 0.2].map((_confidence) => ({ body: "Likes tea", _confidence })));
  expect(outcome(await store.write(" [From memory: user, 1m ago] Likes tea"))).toBe("422 echoed_note");
  expect(await store.census()).toMatchObject({
    total: 0,
    refused_writes: { sub_floor_write: 3, unelevated_write: 1, malformed_confidence: 1, echoed_note: 1 },
  });
  expect((await store.call("GET", "/subjects")).body.rows).toEqual([]);
});

test("a malformed confidence of any size or depth is a plain refusal", async () => {
  const store = await openStore(HOLD);
  for (const value of ['"\\u0000\\ud83c"', "1e999", `${"[".repeat(20_000)}${"]".repeat(20_000)}`]) {
    const body = `{"subject":"ana","body":"Likes tea","_confidence":${value}}`;
    expect(outcome(await store.call("POST", "/memories", { body }))).toBe("422 malformed_confidence");
  }
});

test("with no floor, a malformed confidence is dropped with a warning", async () => {
  const { body } = await (await openStore()).write("Likes tea", { _confidence: "high" });
  expect([body.memory._confidence, codes(body.gate.warnings)]).toEqual([null, ["confidence_ignored"]]);
});

test("a store that holds keeps what is doubtful, and serves it once the floor moves", async () => {
  const store = await openStore(HOLD);
  const held = await store.write("Maybe likes tea", { _confidence: undefined, confidence: 0.3 });
  expect(held).toMatchObject({
    status: 202,
    body: {
      gate: { outcome: "held" },
      memory: { _confidence: 0.3, status: "active", withheld: ["below_floor"] },
    },
  });
  expect((await store.write("Maybe likes milk", { _confidence: undefined })).status).toBe(202);
  expect(await store.recall()).toMatchObject({ rows: [], note: null, below_floor_filtered: 2, dropped: 0 });

  await store.set({ confidence_floor: 0.3 });
  expect(await store.recall()).toMatchObject({ trusted_rows: 1, below_floor_filtered: 1 });
  expect((await store.get(held.body.memory.id)).memory).toMatchObject({ withheld: [], revision: 1 });
  await store.set({ confidence_floor: 0 });
  expect((await store.write("No confidence", { _confidence: undefined })).status).toBe(201);
});

test("a cap lowers the claim, keeps it on record, and applies from the moment it is changed", async () => {
  const store = await openStore(HOLD);
  const crawler = await store.as({ confidence_cap: 0.4 });
  const { status, body } = await crawler.write("Read on the web", { _confidence: 1 });
  expect([status, codes(body.gate.warnings)]).toEqual([202, ["confidence_capped"]]);
  expect(body.memory).toMatchObject({ _confidence: 0.4, claimed_confidence: 1 });
  await store.set({ on_below_floor: "refuse" });
  expect((await crawler.write("Read again")).body.error).toMatchObject({ details: { confidence: 0.4 } });
  await store.api.call("PATCH", `/v1/keys/${crawler.id}`, { body: { confidence_cap: null } });
  expect((await crawler.write("Read again")).status).toBe(201);
});

test("the floor applies to admitted claims too", async () => {
  const store = await openStore(HOLD);
  const { id } = await store.add("Support closes at six", { ...CLAIM, _confidence: 0.2 });
  expect((await store.recall()).below_floor_filtered).toBe(0);
  await store.decided(id, "admit");
  expect(await store.recall()).toMatchObject({ rows: [], below_floor_filtered: 1 });
  await store.decided(id, "admit", { confidence: 0.5 });
  expect(await store.recall()).toMatchObject({ taint: "untrusted", rows: [{ id }], below_floor_filtered: 0 });
});
