import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { packageRoot } from "@/db/package-root";
import { startTestServer, type TestServer } from "@/test/support/server";

const SUITE = join(packageRoot, "node_modules/@modelcontextprotocol/conformance/dist/index.js");

// The others need the suite's own sample tools, a session, or resources, prompts, logging or completion.
const SCENARIOS = ["server-initialize", "ping", "tools-list", "dns-rebinding-protection"];

let server: TestServer;

/** The suite cannot send a key, so this adds one and passes on every other header as it came. */
const keyAdder = createServer((incoming, outgoing) => {
  const headers = { ...incoming.headers, authorization: `Bearer ${server.adminKey}` };
  const onward = request(server.url, { path: incoming.url, method: incoming.method, headers }, (answer) =>
    answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers)),
  );
  incoming.pipe(onward.on("error", () => outgoing.destroy()));
});

beforeAll(async () => {
  server = await startTestServer();
  await once(keyAdder.listen(0, "127.0.0.1"), "listening");
});
afterAll(async () => {
  keyAdder.close().closeAllConnections();
  await server.stop();
});

test.each(SCENARIOS)("passes the official scenario %s", async (scenario) => {
  const url = `http://127.0.0.1:${(keyAdder.address() as AddressInfo).port}/mcp/default?subject=ana`;
  const args = [SUITE, "server", "--url", url, "--scenario", scenario];
  const { stdout } = await promisify(execFile)(process.execPath, args);
  expect(stdout).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed, 0 warnings/);
});
