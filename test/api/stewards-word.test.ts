import { describe, expect, test } from "vitest";
import { bodies, CLAIM, HOLD, ids, outcome, PAST, serveStores } from "./store-client";

const openStore = serveStores();
const BODY = "Runs the café";
const LATER = "2100-01-01T00:00:00.000Z";

describe.each([
  ["reject", {}],
  ["assess", { confidence: 0.1 }],
])("an agent cannot undo a steward's %s", (action, rest) => {
  async function begin() {
    const store = await openStore(HOLD);
    const bot = await store.as();
    return {
      store,
      bot,
      ruleOut: (id) => store.decided(id, action, rest),
      erase: (id) => bot.call("DELETE", `/memories/${id}`),
      async expectToStand(id) {
        expect(await bot.write(BODY)).toMatchObject({ status: 200, body: { memory: { id } } });
        expect(bodies((await bot.recall()).rows)).not.toContain(BODY);
      },
    };
  }

  test("by writing it again, however it is dressed", async () => {
    const { store, bot, ruleOut } = await begin();
    const other = await bot.add("Has a dog");
    const { id } = await bot.add(BODY, { expires_at: LATER });
    const { memory } = await ruleOut(id);
    const tries = [
      {},
      { body: `\n ${BODY.normalize("NFD")}\t` },
      { bucket: "user" },
      { tags: ["start"] },
      { observed_at: PAST },
      { observed_at: "unknown" },
      { session_id: "another", importance: 1 },
      { supersedes: other.id },
      { supersedes: id },
      { _confidence: 1 },
      { _confidence: "high" },
    ].map((attempt) => ({ body: BODY, ...attempt }));
    for (const attempt of tries) expect(outcome(await bot.write(BODY, attempt))).toBe("200");
    const batched = await (await store.as()).batch(tries);
    expect(batched.map((each) => each.memory.id)).toEqual(tries.map(() => id));
    expect((await store.get(id)).memory).toEqual({ ...memory, seen_count: 1 + 2 * tries.length });
    expect(ids((await bot.recall()).rows)).toEqual([other.id]);
  });

  test("by correcting it, or erasing it and writing it again", async () => {
    const { bot, ruleOut, erase, expectToStand } = await begin();
    const { id } = await bot.add(BODY);
    await ruleOut(id);
    expect(outcome(await bot.write(`${BODY}!`, { supersedes: id }))).toBe("403 forbidden");
    expect(outcome(await erase(id))).toBe("403 forbidden");
    await expectToStand(id);
  });

  test("through an earlier version", async () => {
    const { bot, ruleOut, erase, expectToStand } = await begin();
    const earlier = await bot.add("Works at the café");
    const { id } = await bot.add(BODY, { supersedes: earlier.id });
    await ruleOut(id);
    expect((await bot.add(BODY, { supersedes: earlier.id })).id).toBe(id);
    expect((await erase(earlier.id)).body).toEqual({ erased: 1 });
    await expectToStand(id);
  });

  test("through a later version", async () => {
    const { bot, ruleOut, erase, expectToStand } = await begin();
    const { id } = await bot.add(BODY);
    const later = await bot.add("Works at the café", { supersedes: id });
    await ruleOut(id);
    expect((await bot.add(BODY, { supersedes: later.id })).id).toBe(id);
    expect((await erase(later.id)).body).toEqual({ erased: 1 });
    await expectToStand(id);
  });

  test("by letting it expire, or re-claiming a twin that was held", async () => {
    const { bot, ruleOut, expectToStand } = await begin();
    const { id } = await bot.add(BODY, { expires_at: PAST });
    await bot.add(BODY, { _confidence: 0.2 });
    await ruleOut(id);
    await expectToStand(id);
  });

  test("by proposing a claim again", async () => {
    const { store, bot, ruleOut, erase } = await begin();
    const { id } = await bot.add(BODY, CLAIM);
    await ruleOut(id);
    expect((await bot.add(BODY, { ...CLAIM, as_of: "2025-01-01", admission: "admitted" })).id).toBe(id);
    expect(outcome(await bot.write(`${BODY}!`, { ...CLAIM, supersedes: id }))).toBe("403 forbidden");
    expect(outcome(await erase(id))).toBe("403 forbidden");
    expect((await store.census()).total).toBe(1);
  });
});

test("an agent that corrects a ruled-out memory is told so, whatever the floor would say", async () => {
  const store = await openStore(HOLD);
  const agent = await store.as();
  const { id } = await agent.add("Wrong.");
  await store.decided(id, "reject");
  for (const _confidence of [0.1, undefined, "high"])
    expect(outcome(await agent.write("Right.", { supersedes: id, _confidence }))).toBe("403 forbidden");
});
