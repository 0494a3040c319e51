import { afterAll, beforeAll, expect, test } from "vitest";
import { openTestApi, type TestApi } from "@/test/support/api";

let api: TestApi;
beforeAll(async () => {
  api = await openTestApi();
});
afterAll(() => api.close());

const DOORS = [
  (key: string) => api.call("POST", "/v1/stores/default/recall", { key }),
  (key: string) => api.call("GET", "/v1/stores/default/memories?subject=ana", { key }),
  (key: string) => api.call("POST", "/mcp/default", { key, body: { jsonrpc: "2.0", id: 1, method: "ping" } }),
];

async function statuses(key: string) {
  const answers = [];
  for (const knock of DOORS) answers.push(await knock(key));
  for (const { headers, body } of answers.filter(({ status }) => status === 429)) {
    expect(body.error.code).toBe("rate_limited");
    expect(Number(headers.get("retry-after"))).toBeGreaterThan(0);
    expect(Number(headers.get("retry-after"))).toBeLessThanOrEqual(60);
  }
  return answers.map(({ status }) => status);
}

test("a key has one allowance for /v1 and /mcp together, and it is its own", async () => {
  const limited = async () => (await api.createKey({ requests_per_minute: 4 })).secret;
  const key = await limited();
  expect(await statuses(key)).toEqual([200, 200, 200]);
  expect(await statuses(key)).toEqual([200, 429, 429]);
  expect(await statuses(key)).toEqual([429, 429, 429]);
  expect(await statuses(await limited())).toEqual([200, 200, 200]);
});

test("a repeated wrong key is refused without the database, and its neighbours work", async () => {
  api.services.log.level = "silent";
  expect(await statuses("crd_guess")).toEqual([401, 401, 401]);
  expect(await statuses((await api.createKey()).secret)).toEqual([200, 200, 200]);
  await api.sql.end();
  expect(await statuses("crd_guess")).toEqual([401, 401, 401]);
  expect(await statuses("crd_another")).toEqual([503, 503, 503]);
});
