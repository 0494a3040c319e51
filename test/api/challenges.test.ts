import { expect, test } from "vitest";
import { CLAIM, outcome, serveStores } from "./store-client";

const openStore = serveStores();
const DOUBT = { reason: "Out of date", evidence: CLAIM.evidence };

async function admitted(store, count, fields = () => ({})) {
  const claims = [];
  for (let at = 0; at < count; at++) {
    const { id } = await store.add(`Claim ${crypto.randomUUID()}`, { ...CLAIM, ...fields(claims.at(-1)) });
    claims.push((await store.decided(id, "admit")).memory.id);
  }
  return claims;
}

async function challengeAll(client, claims) {
  const decisions = claims.map((memory_id) => ({ memory_id, action: "challenge", ...DOUBT }));
  const { body } = await client.call("POST", "/decisions/batch", { body: { decisions } });
  return body.results.map(({ decision }) => decision.suspends);
}

test("the cap holds within a batch, and is each author's own", async () => {
  const store = await openStore();
  const claims = await admitted(store, 5);
  expect(await challengeAll(await store.as(), claims)).toEqual([true, true, false, false, false]);
  expect(await challengeAll(await store.as(), claims.slice(2))).toEqual([true, true, false]);
  expect(await challengeAll(await store.as({ subject: "ana" }), claims.slice(4))).toEqual([false]);
  expect((await store.census()).served).toBe(1);
});

test("the cap holds when the challenges race", async () => {
  const store = await openStore();
  const [claims, bot] = [await admitted(store, 9), await store.as()];
  await Promise.all(claims.map((id) => bot.decided(id, "challenge", DOUBT)));
  expect(await store.census()).toMatchObject({ served: 6, challenged: 9 });
});

test("old versions count against the cap, and do not raise it for current claims", async () => {
  const store = await openStore();
  const line = await admitted(store, 6, (supersedes) => ({ supersedes }));
  const others = await admitted(store, 2);
  expect(await challengeAll(await store.as(), line.slice(0, 4))).toEqual([true, true, false, false]);
  expect(await challengeAll(await store.as(), others)).toEqual([true, false]);
});

test("a stale revision tells an agent nothing of who decided what", async () => {
  const store = await openStore();
  const [sam, bot] = [await store.as({ role: "steward", name: "Sam" }), await store.as()];
  const [id] = await admitted(sam, 1);
  const stale = async () => {
    const answer = await bot.decide(id, "challenge", { ...DOUBT, revision: 1 });
    expect(outcome(answer)).toBe("409 stale_revision");
    expect(answer.body.error.message).not.toMatch(/Sam|admit|assess|\d/);
    return answer.body.error.details;
  };
  const nobody = { action: null, actor: null, at: null };
  expect(await stale()).toEqual({ ...nobody, revision: 2 });
  await store.set({ confidence_floor: 0.5 });
  await sam.decided(id, "assess", { confidence: 0.1 });
  expect(await stale()).toEqual({ ...nobody, revision: null });
});

test("a correction of a suspended claim starts clean, and undoing its admission restores the suspension", async () => {
  const store = await openStore();
  const [[id], bot] = [await admitted(store, 1), await store.as()];
  await bot.decided(id, "challenge", DOUBT);
  const next = await bot.add("Closes at seven", { ...CLAIM, supersedes: id });
  expect(next).toMatchObject({ status: "candidate", challenged: false });
  expect((await bot.recall()).rows).toEqual([]);
  const { decision } = await store.decided(next.id, "admit");
  expect((await bot.recall()).rows).toMatchObject([{ id: next.id }]);
  await store.decided(next.id, "revert", { decision_id: decision.id });
  expect((await store.get(id)).memory).toMatchObject({ withheld: ["suspended"], superseded_by: null });
});
