import { expect, test } from "vitest";
import { addPerson } from "@/test/support/people";
import { CLAIM, HOLD, outcome, serveStores } from "./store-client";

const openStore = serveStores();

async function quarantine(steward, author) {
  const { body } = await steward.call("POST", "/quarantines", { body: { author_id: author.id } });
  return `/quarantines/${body.quarantine.id}`;
}

test("a quarantined steward governs nothing in that store until someone else lifts it", async () => {
  const store = await openStore(HOLD);
  const [rogue, other, agent] = [
    await store.as({ role: "steward" }),
    await store.as({ role: "steward" }),
    await store.as(),
  ];
  const claim = await agent.add("Doubtful.", CLAIM);
  const { rule } = (await store.call("POST", "/rules", { body: { tag: "log", class: "telemetry" } })).body;
  const [own, agents] = [await quarantine(other, rogue), await quarantine(other, agent)];
  const attempts = async () => [
    outcome(await rogue.decide(claim.id, "admit")),
    outcome(await rogue.call("PATCH", "", { body: { confidence_floor: null } })),
    outcome(await rogue.call("POST", "/rules", { body: { tag: "talk", class: "dialogue" } })),
    outcome(await rogue.call("DELETE", `/rules/${rule.id}`)),
    outcome(await rogue.call("DELETE", agents)),
    outcome(await rogue.call("POST", "/quarantines", { body: { author_id: other.id } })),
  ];
  expect(await attempts()).toEqual(Array(6).fill("403 forbidden"));
  expect(outcome(await rogue.call("DELETE", own))).toBe("403 forbidden");
  expect(await rogue.census()).toMatchObject({ total: 1, served: 0 });

  await other.call("DELETE", own);
  expect(await attempts()).toEqual(["201", "200", "201", "204", "204", "201"]);
});

test("a person who is a quarantined steward neither decides nor erases", async () => {
  const store = await openStore(HOLD);
  const person = await addPerson(store.api, "steward");
  const { id } = await store.add("Held.", { _confidence: 0.1 });
  await quarantine(store, person);
  const body = { action: "assess", confidence: 1 };
  expect([
    outcome(await store.call("POST", `/memories/${id}/decisions`, { ...person.as, body })),
    outcome(await store.call("DELETE", `/memories/${id}`, person.as)),
    outcome(await store.call("GET", `/memories/${id}`, person.as)),
  ]).toEqual(["403 forbidden", "403 forbidden", "200"]);
});

test("a steward cannot lock an admin out", async () => {
  const store = await openStore(HOLD);
  const [steward, admin] = [await store.as({ role: "steward" }), await store.as({ role: "admin" })];
  expect(outcome(await admin.call("DELETE", await quarantine(steward, admin)))).toBe("204");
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
