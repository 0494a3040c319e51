import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { LIMITS } from "@/lib/contract/limits";
import { openTestApi, type TestApi } from "@/test/support/api";
import { importFile } from "./import";

let api: TestApi;
beforeAll(async () => {
  api = await openTestApi();
});
afterAll(() => api.close());

const WRITES = readFileSync("test/fixtures/imports/writes.jsonl");
const NONE = { stored: 0, held: 0, duplicate: 0, skipped: 0, refused: 0 };

const jsonl = (rows: unknown[]) => rows.map((row) => JSON.stringify(row)).join("\n");
const facts = (count: number) =>
  Array.from({ length: count }, (_, n) => ({ subject: "ana", body: `Fact ${n}` }));

async function send(store: string, file: Buffer | unknown[], query = {}) {
  const body = Array.isArray(file) ? jsonl(file) : file;
  return (await api.call("POST", `/v1/stores/${store}/import`, { body, query })).body;
}

async function list(store: string) {
  return (await api.call("GET", `/v1/stores/${store}/memories`, { query: { view: "all", order: "oldest" } }))
    .body;
}

test("a file of writes goes in but for its damaged line, and adds nothing the second time", async () => {
  const store = await api.createStore();
  expect(await send(store, WRITES, { subject: "ana" })).toMatchObject({
    ...NONE,
    format: "jsonl",
    stored: 4,
    refused: 1,
    problems: [{ line: 4, code: "invalid_input" }],
  });
  expect(await send(store, WRITES, { subject: "ana" })).toMatchObject({ ...NONE, duplicate: 4, refused: 1 });
  expect((await list(store)).rows).toMatchObject([
    { subject: "ana", bucket: "user", observed_at: "2026-11-02T09:15:00.000Z" },
    { class: "telemetry", importance: 0.4, _confidence: 0.8, observed_at: null },
    { subject: "ben", tags: ["habits"] },
    { subject: null, status: "candidate" },
  ]);
});

test("fallbacks fill only what a row leaves out", async () => {
  const store = await api.createStore({ confidence_floor: 0.5, on_below_floor: "hold" });
  const rows = [
    { body: "Bare", subject: null, confidence: null },
    { body: "Own", subject: "ben", bucket: "learned", _confidence: 0, importance: "0.2" },
    { Text: "Spelt otherwise", user_id: "cy", Confidence: 0.6, createdAt: "2026-03-01T19:00:00-08:00" },
    { body: "Malformed", _confidence: null },
  ];
  const report = await send(store, rows, { subject: "ana", bucket: "user", confidence: 0.9 });
  expect(report).toMatchObject({ stored: 2, held: 1, problems: [{ line: 4, code: "malformed_confidence" }] });
  expect((await list(store)).rows).toMatchObject([
    { subject: "ana", bucket: "user", _confidence: 0.9 },
    { subject: "ben", bucket: "learned", _confidence: 0, importance: 0.2 },
    { subject: "cy", body: "Spelt otherwise", _confidence: 0.6, observed_at: "2026-03-02T03:00:00.000Z" },
  ]);
});

test("a file carries no authority, and its other fields are kept as metadata", async () => {
  const store = await api.createStore();
  const extra = { status: "admitted", class: "knowledge", assessed: true, source: "wiki" };
  const evidence = [{ kind: "text", ref: "Seen" }];
  await send(store, [{ bucket: "system", body: "A claim", evidence, metadata: { page: 3 }, ...extra }]);
  expect((await list(store)).rows).toMatchObject([
    { status: "candidate", class: null, assessed: false, metadata: { page: 3, ...extra } },
  ]);
});

test("nothing retired comes back, in the same store or in another", async () => {
  const [store, other] = [await api.createStore(), await api.createStore()];
  const file = [...facts(2), { subject: "ana", body: "Expired", expires_at: "2020-01-01T00:00:00Z" }];
  await send(store, file);
  const [first, second] = (await list(store)).rows;
  const memories = `/v1/stores/${store}/memories`;
  await api.call("POST", memories, { body: { subject: "ana", body: "Corrected", supersedes: first.id } });
  await api.call("POST", `${memories}/${second.id}/decisions`, { body: { action: "reject" } });
  expect(await send(store, file)).toMatchObject({ ...NONE, duplicate: 3 });

  const deleted = { subject: "ana", content: "Deleted elsewhere", state: "deleted" };
  const report = await send(other, [...(await list(store)).rows, deleted]);
  expect(report).toMatchObject({ ...NONE, stored: 2, skipped: 3 });
  expect(report.problems).toMatchObject([{ code: "superseded" }, { code: "rejected" }, { code: "deleted" }]);
  const { rows } = await list(other);
  expect(rows).toMatchObject([{ withheld: ["expired"], observed_at: null }, { body: "Corrected" }]);
  expect(rows[1].metadata).toEqual({});
});

test("a dry run writes nothing, and foretells the import across chunks", async () => {
  const store = await api.createStore({ confidence_floor: 0.5 });
  const rows = [...facts(600), ...facts(3), { subject: "ana", body: "Doubtful", _confidence: 0.1 }];
  const dry = await send(store, rows, { confidence: 0.8, dry_run: true });
  expect(dry).toMatchObject({
    stored: 600,
    duplicate: 3,
    problems: [{ line: 604, code: "sub_floor_write" }],
  });
  const census = (await api.call("GET", `/v1/stores/${store}/census`)).body;
  expect(census).toMatchObject({ total: 0, refused_writes: { sub_floor_write: 0 } });
  expect(await send(store, rows, { confidence: 0.8 })).toEqual({ ...dry, dry_run: false });
});

test("rows that cannot be stored are refused one by one", async () => {
  const store = await api.createStore();
  const bad = [{}, { body: "a\0" }, { body: "\ud83d" }, { body: 5 }, { body: "a", metadata: [], more: 1 }];
  const report = await send(store, [...bad, { body: "a", more: "x".repeat(9_000) }, { body: "Fine" }], {
    subject: "ana",
  });
  expect(report).toMatchObject({ ...NONE, stored: 1, refused: 6 });
});

test("a file over the limit is refused, whether or not it declares its size", async () => {
  const [context, store] = [await api.contextFor(), await api.createStore()];
  async function* oversized() {
    yield Buffer.from(`${jsonl(facts(LIMITS.batch))}\n`);
    yield Buffer.allocUnsafe(LIMITS.importBytes);
  }
  const declared = importFile(context, store, {}, { bytes: oversized(), size: LIMITS.importBytes + 1 });
  await expect(declared).rejects.toMatchObject({ code: "too_large" });
  expect((await list(store)).total).toBe(0);
  await expect(importFile(context, store, {}, { bytes: oversized() })).rejects.toThrow(/up to line 500/);
  expect((await list(store)).total).toBe(500);
});

describe.each(["application/json", "application/x-ndjson"])("a failure with Accept: %s", (accept) => {
  test("has its own status", async () => {
    const store = await api.createStore();
    const { secret } = await api.createKey();
    const status = async (name: string, options: object) =>
      (await api.call("POST", `/v1/stores/${name}/import`, { body: WRITES, headers: { accept }, ...options }))
        .status;
    expect(await status(store, { key: secret })).toBe(403);
    expect(await status("missing", {})).toBe(404);
    expect(await status(store, { query: { confidence: 90 } })).toBe(400);
    expect(await status(store, { body: "" })).toBe(400);
    expect((await list(store)).total).toBe(0);
  });

  test("reaches a client that is still sending", async () => {
    const answer = await sendThenRead(await api.createStore(), "a,b\n".repeat(4_000_000), accept);
    expect(JSON.parse(answer).error.message).toMatch(/is a table, but/);
  });
});

function openUpload(store: string, accept: string) {
  const headers = { authorization: `Bearer ${api.adminKey}`, accept };
  return request(`${api.url}/v1/stores/${store}/import`, { method: "POST", headers });
}

/** As a browser does. */
async function sendThenRead(store: string, file: string, accept: string) {
  const upload = openUpload(store, accept).end(file);
  const [[response]] = await Promise.all([once(upload, "response"), once(upload, "finish")]);
  return text(response);
}

test("progress and the report reach a client that reads only after it has sent everything", async () => {
  const padded = facts(1_200).map((row) => `${JSON.stringify(row)}${" ".repeat(10_000)}\n`);
  const file = padded.join("");
  const answer = await sendThenRead(await api.createStore(), file, "application/x-ndjson");
  const events = answer
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(events.pop().report).toMatchObject({ ...NONE, stored: 1_200 });
  expect(events.length).toBeGreaterThan(10);
  expect(events.at(-1).progress).toEqual({ bytes: file.length, lines: 1_200 });
});

test("an import that was cut off can be run again", async () => {
  const store = await api.createStore();
  const upload = openUpload(store, "application/x-ndjson").on("error", () => {});
  upload.write(jsonl(facts(700)));
  await expect.poll(async () => (await list(store)).total, { timeout: 10_000 }).toBe(500);
  upload.destroy();
  expect(await send(store, facts(800))).toMatchObject({ ...NONE, stored: 300, duplicate: 500 });
});
