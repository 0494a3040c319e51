import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { packageRoot } from "@/db/package-root";
import { LIMITS } from "@/lib/contract/limits";
import { makeTempFolder, removeFolder } from "@/test/support/folders";
import { python, runPython } from "@/test/support/python";
import { startTestServer, type TestServer } from "@/test/support/server";

/** For a longer search, such as `FUZZ_SECONDS=300 npx vitest run test/python/openapi`. */
const longSeconds = Number(process.env.FUZZ_SECONDS ?? 0);

describe.skipIf(!python)("the OpenAPI document", () => {
  let server: TestServer;
  let folder: string;

  const call = (path: string, body?: object) =>
    fetch(`${server.url}/v1/${path}`, {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${server.adminKey}` },
      body: JSON.stringify(body),
    });

  beforeAll(async () => {
    server = await startTestServer();
    folder = makeTempFolder();
    return () => server.stop().finally(() => removeFolder(folder));
  });

  test("is valid OpenAPI 3.1", async () => {
    const file = join(folder, "openapi.json");
    writeFileSync(file, await (await call("openapi.json")).text());
    const { code, stdout, stderr } = await runPython(["-m", "openapi_spec_validator", file]);
    expect(code, stdout + stderr).toBe(0);
  });

  test("allows no longer a search than an address can carry", async () => {
    const q = encodeURIComponent("𠀀".repeat(LIMITS.query));
    expect((await call(`stores/default/memories?q=${q}`)).status).toBe(200);
  });

  test("holds under Schemathesis", { timeout: (longSeconds + 180) * 1000 }, async () => {
    const claim = { bucket: "system", evidence: [{ kind: "text", ref: "The handbook" }] };
    const memories = Array.from({ length: 60 }, (_, index) => ({
      body: `Fact ${index}.`,
      _confidence: index % 4 ? 0.9 : 0.2,
      ...(index % 3 ? { subject: "ana" } : claim),
    }));
    expect((await call("stores/default/memories/batch", { memories })).status).toBe(200);
    for (const name of ["spare", "kept", "fenced"]) expect((await call("stores", { name })).status).toBe(201);
    const { memory } = await (await call("stores/kept/memories", { body: "A claim.", ...claim })).json();

    const bounds = longSeconds
      ? ["--max-time", `${longSeconds}`, "--seed", `${Date.now()}`]
      : ["--max-examples", "5", "--phases", "examples,coverage,fuzzing"];
    const here = join(packageRoot, "test/python");
    const { code, stdout, stderr } = await runPython(
      [
        ...["-m", "schemathesis.cli", "--config-file", join(here, "schemathesis.toml")],
        ...["run", `${server.url}/v1/openapi.json`, "--checks", "all", "--no-color", ...bounds],
        ...["--header", `Authorization: Bearer ${server.adminKey}`, "--max-redirects", "0"],
      ],
      { cwd: folder, env: { SCHEMATHESIS_HOOKS: join(here, "checks.py"), KEPT_MEMORY: memory.id } },
    );
    if (longSeconds) console.log(stdout.slice(stdout.indexOf(" SUMMARY ")));
    expect(code, stdout.replace(/^(.{400}).+$/gm, "$1…") + stderr).toBe(0);
  });
});
