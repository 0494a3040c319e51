import { afterAll, beforeAll, expect, test } from "vitest";
import { openTestApi, type TestApi } from "@/test/support/api";
import { spawnCredence } from "@/test/support/server";

let api: TestApi;
beforeAll(async () => {
  api = await openTestApi();
});
afterAll(() => api.close());

const verify = (...args: string[]) =>
  spawnCredence(["verify", ...args], { CREDENCE_URL: api.url, CREDENCE_KEY: api.adminKey }).ended;

test("verify passes what the product wrote, and names a row that was changed behind its back", async () => {
  const store = await api.createStore();
  const write = async (memories: object[]) =>
    (await api.call("POST", `/v1/stores/${store}/memories/batch`, { body: { memories } })).body.results;
  const [{ memory }] = await write(
    Array.from({ length: 500 }, (_, n) => ({ subject: "ana", body: `Note ${n}` })),
  );
  // Its line now spans two chunks.
  const [corrected] = await write([{ subject: "ana", body: "A wrong correction", supersedes: memory.id }]);
  const { id } = corrected.memory;
  await api.call("POST", `/v1/stores/${store}/memories/${id}/decisions`, { body: { action: "reject" } });
  expect(await verify()).toMatchObject({
    code: 0,
    stdout: "Checked 501 memories: no difference from the ledger.\n",
  });

  await api.sql`update memories set status = 'active' where id = ${id}`;
  const failed = await verify("--json");
  expect(failed.code).toBe(1);
  expect(JSON.parse(failed.stdout).differences).toEqual([
    { store, memory_id: id, field: "status", stored: "active", derived: "rejected" },
  ]);
  expect((await verify()).stdout).toMatch(new RegExp(`${id} +status +active +rejected`));
  expect((await verify("--store", "default")).code).toBe(0);
});
