import fc from "fast-check";
import { expect, test } from "vitest";
import { CLAIM, HOLD, ids, PAST, serveStores } from "./store-client";

const openStore = serveStores();

const confidence = fc.constantFrom(0, 0.3, 0.5, 0.9);
const write = fc.record({
  body: fc.constantFrom("tea", "milk", "dog", "rain", "sun"),
  kind: fc.constantFrom<object>({ bucket: "user" }, { bucket: "learned" }, CLAIM),
  _confidence: fc.option(confidence, { nil: undefined }),
  expires_at: fc.constantFrom(null, null, null, PAST),
});
const step = fc.record({
  action: fc.constantFrom("write", "write", "correct", "admit", "reject", "assess", "revert", "floor"),
  write,
  confidence,
  pick: fc.nat(99),
});

// What is withheld is judged in the rules, in SQL and in the index, and the index catches up change by change.
test("after every change, a recall, the list, the census and each memory agree on what is served", async () => {
  const history = fc.array(step, { minLength: 25, maxLength: 25 });
  await fc.assert(
    fc.asyncProperty(history, async (steps) => {
      const store = await openStore({ ...HOLD, max_entries: 100, max_system_entries: 100 });
      const decisions = [];
      let rows = [];
      for (const { action, write, confidence, pick } of steps) {
        const { body, kind, ...fields } = write;
        const target = rows[pick % rows.length];
        const made = decisions[pick % decisions.length];
        let answer = { status: 200, body: {} };
        if (action === "floor") await store.set({ confidence_floor: pick < 20 ? null : confidence });
        else if (action === "write" || !target) answer = await store.write(body, { ...kind, ...fields });
        else if (action === "correct") {
          const place = target.bucket === "system" ? CLAIM : { bucket: target.bucket };
          answer = await store.write(body, { ...place, ...fields, supersedes: target.id });
        } else if (action === "revert" && made) {
          answer = await store.decide(made.memory_id, action, { decision_id: made.id });
        } else answer = await store.decide(target.id, action, action === "assess" ? { confidence } : {});
        expect(answer.status).toBeLessThan(500);
        if (answer.body.decision) decisions.push(answer.body.decision);

        ({ rows } = await store.list({ view: "all" }));
        const served = ids(rows.filter(({ withheld }) => withheld.length === 0)).sort();
        const belowFloor = rows.filter(({ withheld }) => withheld.join() === "below_floor").length;
        for (const seen of [await store.recall(), await store.list()]) {
          expect([ids(seen.rows).sort(), seen.below_floor_filtered]).toEqual([served, belowFloor]);
        }
        expect(await store.census()).toMatchObject({ served: served.length, below_floor: belowFloor });
      }
    }),
    { seed: 1, numRuns: 5, endOnFailure: true },
  );
});
