import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, statSync } from "node:fs";
import { get, request } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { packageRoot } from "@/db/package-root";
import { freePort, spawnCredence, startTestServer, type TestServer } from "@/test/support/server";

let server: TestServer;

beforeAll(async () => {
  server = await startTestServer({ databaseUrl: null, env: { CREDENCE_ADMIN_KEY: "" } });
  return () => server.stop();
});

const headers = () => ({ authorization: `Bearer ${server.adminKey}`, "content-type": "application/json" });
const memories = () => `${server.url}/v1/stores/default/memories`;
const write = (subject: string, body: string) => JSON.stringify({ subject, body, confidence: 0.9 });
const remember = (subject: string, body: string) =>
  fetch(memories(), { method: "POST", headers: headers(), body: write(subject, body) });
const serveAnother = (env: Record<string, string>) =>
  spawnCredence(["serve", "--no-dashboard"], { ...server.env, ...env }).ended;

async function bodiesOf(subject: string) {
  const { rows } = await (
    await fetch(`${memories()}?subject=${subject}&limit=500`, { headers: headers() })
  ).json();
  return rows.map((row) => row.body);
}

test("a restart keeps the data and the admin key, and makes the folder private again", async () => {
  expect((await remember("ana", "Use pnpm, not npm.")).status).toBe(201);
  chmodSync(server.dataDir, 0o755);
  await server.restart();
  expect(await bodiesOf("ana")).toEqual(["Use pnpm, not npm."]);
  expect(statSync(server.dataDir).mode & 0o777).toBe(0o700);
  expect(statSync(join(server.dataDir, "admin-key")).mode & 0o777).toBe(0o600);
  expect(server.output()).not.toContain(server.adminKey);
});

test.each([
  ["rebound.example", 403],
  ["127.0.0.1.rebound.example", 403],
  ["localhost", 200],
])("the Host header %s gets a %i", async (host, status) => {
  const [response] = await once(get(`${server.url}/healthz`, { headers: { host } }), "response");
  response.resume();
  expect(response.statusCode).toBe(status);
});

test("a second server is refused the port, and on another port the folder", async () => {
  expect(await serveAnother({})).toMatchObject({
    code: 1,
    stderr: `Port ${server.env.PORT} is already in use; stop what is using it, or set PORT to another.\n`,
  });
  expect(await serveAnother({ PORT: String(await freePort()) })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`Another Credence server is using ${server.dataDir}`),
  });
  expect((await remember("ben", "Still served.")).status).toBe(201);
});

test.each([
  ["PORT", "http"],
  ["CREDENCE_ADMIN_KEY", "short"],
  ["DATABASE_URL", "mysql://127.0.0.1/credence"],
])("a bad %s is named in one line", async (name, value) => {
  const { code, stderr } = await serveAnother({ [name]: value });
  expect(code).toBe(1);
  expect(stderr).toMatch(new RegExp(`^${name} must .*\n$`));
});

test("a Postgres server that is down is reported without its password", async () => {
  const DATABASE_URL = `postgres://credence:open-sesame@127.0.0.1:${await freePort()}/credence`;
  const { code, stderr } = await serveAnother({ PORT: String(await freePort()), DATABASE_URL });
  expect(code).toBe(1);
  expect(stderr).toContain("nothing is listening there");
  expect(stderr).not.toContain("open-sesame");
});

test("kill -9 amid writes loses none that was acknowledged, and leaves no lock behind", async () => {
  const acknowledged: string[] = [];
  await Promise.allSettled(
    Array.from({ length: 60 }, async (_, n) => {
      if ((await remember("cy", `Locker ${n} is taken.`)).ok) acknowledged.push(`Locker ${n} is taken.`);
      if (acknowledged.length === 20) await server.kill("SIGKILL");
    }),
  );
  expect((await server.kill()).code).toBeNull();
  await server.restart();
  expect(acknowledged.length).toBeGreaterThanOrEqual(20);
  expect(await bodiesOf("cy")).toEqual(expect.arrayContaining(acknowledged));
});

test("SIGTERM lets a request in hand finish, then exits with 0", async () => {
  const slow = request(memories(), { method: "POST", headers: { ...headers(), expect: "100-continue" } });
  await once(slow, "continue");
  const ended = server.kill("SIGTERM");
  await expect
    .poll(() => fetch(`${server.url}/healthz`).catch(() => "closed"), { timeout: 20_000 })
    .toBe("closed");

  const [response] = await once(slow.end(write("dee", "Sent during the stop.")), "response");
  expect(await json(response)).toMatchObject({ gate: { outcome: "stored" } });
  expect(await ended).toMatchObject({ code: 0, stdout: expect.stringContaining("Credence has stopped.") });
});

test.each(["start", "dev"])("npm run %s passes on its options, and SIGTERM", async (script) => {
  await server.kill("SIGTERM");
  const env = { ...process.env, ...server.env, HOST: "", CREDENCE_URL: "" };
  const npm = spawn("npm", ["run", script, "--", "--no-dashboard"], { cwd: packageRoot, env });
  onTestFinished(() => void npm.kill());
  let printed = "";
  npm.stdout.on("data", (text) => {
    printed += text;
  });
  await expect.poll(() => printed, { timeout: 60_000 }).toContain("is running at");
  expect(printed).toContain("(API only)");
  npm.kill();
  expect((await once(npm, "close"))[0]).toBe(0);
  expect(printed).toContain("Credence has stopped.");
});
