import { expect, test } from "vitest";
import { HOLD, outcome, serveStores } from "./store-client";

const openStore = serveStores();

async function quarantine(steward, author) {
  const { body } = await steward.call("POST", "/quarantines", { body: { author_id: author.id } });
  return `/quarantines/${body.quarantine.id}`;
}

test("a steward who quarantines their own writes can still review, and lift it", async () => {
  const store = await openStore(HOLD);
  const steward = await store.as({ role: "steward" });
  const { id } = await steward.add("Imported by mistake.");
  const own = await quarantine(steward, steward);
  expect(outcome(await steward.decide(id, "reject"))).toBe("201");
  expect(outcome(await steward.call("DELETE", own))).toBe("204");
});

test("a quarantined key's correction, sent again, adds no version, and does not swallow another's", async () => {
  const store = await openStore(HOLD);
  const [rogue, honest] = [await store.as(), await store.as()];
  const old = await honest.add("Old.");
  await quarantine(store, rogue);
  const correct = async (writer) => outcome(await writer.write("New.", { supersedes: old.id }));
  expect([await correct(rogue), await correct(rogue), await correct(honest)]).toEqual(["201", "200", "201"]);
  expect((await store.get(old.id)).versions).toHaveLength(3);
});
