import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openTestApi } from "@/test/support/api";
import { startTestServer, type TestServer } from "@/test/support/server";

function samples(text: string) {
  const lines = text.split("\n").filter((line) => line && !line.startsWith("#"));
  return Object.fromEntries(lines.map((line) => [line.replace(/ \S+$/, ""), Number(line.split(" ").at(-1))]));
}

describe("a running server", () => {
  let server: TestServer;
  beforeAll(async () => {
    server = await startTestServer();
  });
  afterAll(() => server.stop());

  const call = (method: string, path: string, body?: object, key = server.adminKey) =>
    fetch(server.url + path, {
      method,
      headers: { authorization: `Bearer ${key}` },
      body: JSON.stringify(body),
    });

  test("shows its metrics only to a viewer or above that is not pinned", async () => {
    const statusFor = async (key: object) => {
      const { secret } = await (await call("POST", "/v1/keys", { name: "scraper", ...key })).json();
      return (await call("GET", "/metrics", undefined, secret)).status;
    };
    expect((await fetch(`${server.url}/metrics`)).status).toBe(401);
    expect(await statusFor({ role: "agent" })).toBe(403);
    expect(await statusFor({ role: "steward", store: "default" })).toBe(403);
    expect(await statusFor({ role: "viewer" })).toBe(200);
  });

  test("counts what it did, under labels that hold nobody's text", async () => {
    const store = "/v1/stores/private-store";
    await call("POST", "/v1/stores", {
      name: "private-store",
      confidence_floor: 0.5,
      on_below_floor: "hold",
    });
    const tea = { subject: "private-ana", body: "Likes private tea.", _confidence: 0.9 };
    const held = { ...tea, body: "May sell tea.", _confidence: 0.1 };
    await call("POST", `${store}/memories/batch`, { memories: [tea, tea, held, { ...tea, body: " " }] });
    await call("POST", `${store}/memories`, { ...tea, body: "Has a cat.", _confidence: "private" });
    expect(
      (await call("POST", `${store}/import?dry_run=true&format=jsonl`, { ...tea, body: "Only tried." }))
        .status,
    ).toBe(200);
    for (const verb of ["recall", "recall", "preview"]) {
      await call("POST", `${store}/${verb}`, { subject: tea.subject, query: "private tea" });
    }
    await call("PUT", "/v1/private-path");

    const answer = await call("GET", "/metrics");
    expect(answer.headers.get("content-type")).toMatch(/^text\/plain; version=0.0.4/);
    const text = await answer.text();
    expect(text).not.toContain("private");
    const requests = "credence_http_request_duration_seconds_count";
    expect(samples(text)).toMatchObject({
      ...Object.fromEntries(
        ["stored", "held", "duplicate", "refused", "invalid"].map((outcome) => [
          `credence_writes_total{outcome="${outcome}"}`,
          1,
        ]),
      ),
      'credence_write_refusals_total{code="malformed_confidence"}': 1,
      'credence_write_refusals_total{code="sub_floor_write"}': 0,
      credence_recalls_total: 2,
      credence_recall_rows_total: 2,
      credence_recall_rows_below_floor_total: 2,
      credence_database_up: 1,
      credence_vectors_waiting: 0,
      [`${requests}{route="/v1/stores/:store/recall",method="POST",status="200"}`]: 2,
      [`${requests}{route="/v1/stores/:store/memories",method="POST",status="422"}`]: 1,
      [`${requests}{route="unmatched",method="other",status="404"}`]: 1,
    });
    expect(samples(text).credence_index_cache_bytes).toBeGreaterThan(0);
    expect(samples(text).process_resident_memory_bytes).toBeGreaterThan(0);
  });
});

test("the admin key gets metrics while the database is gone", async () => {
  const api = await openTestApi();
  try {
    api.services.log.level = "silent";
    await api.sql.end();
    api.services.recallLog.add({ memoryIds: [crypto.randomUUID()], createdAt: new Date(), row: null });
    const { status, body } = await api.call("GET", "/metrics");
    expect(status).toBe(200);
    expect(samples(body)).toMatchObject({ credence_database_up: 0, credence_recall_log_waiting: 1 });
  } finally {
    await api.close();
  }
});
