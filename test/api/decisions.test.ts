import { expect, test } from "vitest";
import { CLAIM, HOLD, ids, outcome, serveStores } from "./store-client";

const openStore = serveStores();

test("a claim is a candidate whoever wrote it, and the latest of admit and reject wins", async () => {
  const store = await openStore();
  const claim = await store.add("Closes at six", { ...CLAIM, admission: "admitted", as_of: "2025-12-31" });
  expect(claim).toMatchObject({
    status: "candidate",
    claimed_admission: "admitted",
    withheld: ["candidate"],
  });
  expect((await store.recall()).note).toBeNull();

  const steward = await store.as({ role: "steward", name: "Sam" });
  expect(await steward.decide(claim.id, "admit", { reason: "Checked" })).toMatchObject({
    status: 201,
    body: {
      decision: { action: "admit", reason: "Checked", actor: { id: steward.id, name: "Sam" } },
      memory: { status: "admitted", class: "knowledge", revision: 2 },
    },
  });
  const line = "[From memory: (system, as of 2025-12-31, admitted)] Closes at six";
  expect((await store.recall({ subject: null })).note).toBe(line);
  expect((await steward.decided(claim.id, "reject")).memory).toMatchObject({
    status: "rejected",
    class: null,
  });
  expect((await store.recall()).note).toBeNull();
  await steward.decided(claim.id, "admit");
  expect((await store.recall({ subject: "never seen" })).note).toBe(line);
});

test("assessing sets the confidence beside the claim, and reverting restores it", async () => {
  const store = await openStore(HOLD);
  const held = await store.add("Likes tea", { _confidence: 0.2 });
  const { decision, memory } = await store.decided(held.id, "assess", { confidence: 0.8 });
  expect(memory).toMatchObject({ _confidence: 0.8, claimed_confidence: 0.2, assessed: true, withheld: [] });
  expect(ids((await store.recall()).rows)).toEqual([held.id]);
  const undone = await store.decided(held.id, "revert", { decision_id: decision.id });
  expect(undone.memory).toEqual({ ...held, revision: 3 });
  expect(await store.recall()).toMatchObject({ rows: [], below_floor_filtered: 1 });
});

test("leaving a row below the floor clears it from the queue; rejecting it ends its count", async () => {
  const store = await openStore(HOLD);
  const { id } = await store.add("Likes tea", { _confidence: 0.2 });
  await store.decided(id, "assess", { confidence: 0.2 });
  expect(await store.census()).toMatchObject({ below_floor: 1, unreviewed: 0 });
  await store.decided(id, "reject");
  expect(await store.census()).toMatchObject({ total: 1, below_floor: 0 });
  expect((await store.recall()).below_floor_filtered).toBe(0);
  expect((await store.list()).below_floor_filtered).toBe(0);
});

test("a decision that does not apply is refused and leaves no trace", async () => {
  const store = await openStore();
  const [{ id }, other] = [await store.add("Likes tea"), await store.add("Has a dog")];
  const rejected = (await store.decided(id, "reject")).decision.id;
  expect(outcome(await store.decide(other.id, "revert", { decision_id: rejected }))).toBe("404 not_found");
  const reverted = (await store.decided(id, "revert", { decision_id: rejected })).decision.id;
  expect(outcome(await store.decide(id, "admit"))).toBe("409 invalid_transition");
  expect(outcome(await store.decide(id, "revert", { decision_id: reverted }))).toBe("409 invalid_transition");
  expect(outcome(await store.decide(id, "revert", { decision_id: rejected }))).toBe("409 invalid_transition");
  expect(outcome(await store.decide(id, "revert", { decision_id: "nothing" }))).toBe("404 not_found");
  expect(outcome(await store.decide(id, "assess", { confidence: 90 }))).toBe("400 invalid_input");
  expect(outcome(await store.decide("nothing", "reject"))).toBe("404 not_found");

  const ledger = await store.call("GET", "/ledger", { query: { memory_id: id } });
  expect(ledger.body.rows).toMatchObject([{ id: reverted }, { id: rejected, reverted: true }]);
  expect(await store.get(id)).toMatchObject({
    memory: { revision: 3 },
    decisions: [{ id: rejected }, { id: reverted }],
  });
});

test("an old revision is refused first, saying who did what; repeats and recalls leave it alone", async () => {
  const store = await openStore();
  const sam = await store.as({ role: "steward", name: "Sam" });
  const { id } = await store.add("Likes tea");
  await store.add("Likes tea");
  await store.recall();
  await sam.decided(id, "assess", { confidence: 1, revision: 1 });
  const stale = await store.decide(id, "admit", { revision: 1 });
  expect(outcome(stale)).toBe("409 stale_revision");
  expect(stale.body.error.message).toMatch(/Sam.*assess/);

  await (await store.as({ name: "support-bot" })).add("Likes coffee", { supersedes: id });
  expect((await sam.decide(id, "reject", { revision: 2 })).body.error.message).toMatch(
    /support-bot.*correct/,
  );
});

test("of stewards who saw the same revision, one decides", async () => {
  const store = await openStore();
  const { id } = await store.add("Closes at six", CLAIM);
  const answers = await Promise.all(
    ["admit", "reject", "admit", "reject"].map((action) => store.decide(id, action, { revision: 1 })),
  );
  expect(answers.map(outcome).sort()).toEqual(["201", ...Array(3).fill("409 stale_revision")]);
});

test("a batch of decisions applies in order, and a bad one stops no other", async () => {
  const store = await openStore(HOLD);
  const [claim, held] = [
    await store.add("Closes at six", CLAIM),
    await store.add("Likes tea", { _confidence: 0 }),
  ];
  const decisions = [
    { memory_id: claim.id, action: "reject", revision: 1 },
    { memory_id: claim.id, action: "admit", revision: 1 },
    { memory_id: held.id, action: "promote" },
    { memory_id: "nothing", action: "reject" },
    { memory_id: held.id, action: "assess", confidence: 1 },
    { memory_id: claim.id, action: "admit", revision: 2 },
  ];
  const { body } = await store.call("POST", "/decisions/batch", { body: { decisions } });
  expect(body.results.map((each) => each.memory?.status ?? each.error.code)).toEqual([
    "rejected",
    "stale_revision",
    "invalid_input",
    "not_found",
    "active",
    "admitted",
  ]);
  expect((await store.recall()).trusted_rows).toBe(2);
});

test("the ledger pages newest first", async () => {
  const store = await openStore();
  const { id } = await store.add("Likes tea");
  const decisions = [0.1, 0.2, 0.3].map((confidence) => ({ memory_id: id, action: "assess", confidence }));
  await store.call("POST", "/decisions/batch", { body: { decisions } });
  const page = async (cursor?: string) =>
    (await store.call("GET", "/ledger", { query: { memory_id: id, limit: 2, cursor } })).body;
  const first = await page();
  expect(first.rows).toMatchObject([{ confidence: 0.3 }, { confidence: 0.2 }]);
  expect(await page(first.next_cursor)).toMatchObject({ rows: [{ confidence: 0.1 }], next_cursor: null });
});

test("evidence may name a memory of this store, and of no other", async () => {
  const [store, elsewhere] = [await openStore(), await openStore()];
  const citing = ({ id }: { id: string }) => ({ ...CLAIM, evidence: [{ kind: "memory", ref: id }] });
  expect(outcome(await store.write("A", citing(await store.add("Here"))))).toBe("201");
  expect(outcome(await store.write("B", citing(await elsewhere.add("There"))))).toBe("400 invalid_input");
});

test("a stamp makes an unstamped memory knowledge, and a move takes it out of recall", async () => {
  const store = await openStore();
  const { id } = await store.add("Likes tea");
  expect((await store.decided(id, "stamp")).memory.class).toBe("knowledge");
  expect(outcome(await store.decide(id, "stamp"))).toBe("409 invalid_transition");
  expect((await store.recall()).trusted_rows).toBe(1);
  await store.decided(id, "move", { tier: "archival" });
  expect((await store.recall()).trusted_rows).toBe(0);
});

test("one author's challenges suspend at most a quarter of the claims, until each is refuted", async () => {
  const store = await openStore();
  const claims = [];
  for (const body of ["a", "b", "c", "d", "e"]) {
    claims.push((await store.decided((await store.add(body, CLAIM)).id, "admit")).memory.id);
  }
  const doubt = { reason: "Out of date", evidence: CLAIM.evidence };
  const [bot, capped] = [await store.as(), await store.as({ confidence_cap: 1 })];
  expect((await capped.decided(claims[0], "challenge", doubt)).decision.suspends).toBe(false);
  const made = [];
  for (const id of claims.slice(0, 3)) made.push(await bot.decided(id, "challenge", doubt));
  expect(made.map(({ decision }) => decision.suspends)).toEqual([true, true, false]);
  expect(made[0].memory).toEqual({ id: claims[0], status: "suspended", withheld: ["suspended"] });
  expect(await store.census()).toMatchObject({ served: 3, challenged: 3 });

  expect((await store.decided(claims[1], "admit")).memory.status).toBe("suspended");
  await store.decided(claims[1], "refute", { decision_id: made[1].decision.id });
  expect(await store.census()).toMatchObject({ served: 4, challenged: 2 });
});
