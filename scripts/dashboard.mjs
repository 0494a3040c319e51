import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { isFresh, root, stampOf, writeAtomically } from "./freshness.mjs";

const SOURCE_FOLDERS = ["app", "components", "db", "lib", "public"];
const SOURCE_FILES = [
  "next.config.mjs",
  "postcss.config.mjs",
  "instrumentation-client.ts",
  "package-lock.json",
];

/** Runs `next build` if its output is missing or stale, and shows what Next said only if it fails. */
export async function ensureDashboard() {
  const stampFile = join(root, ".next", "stamp.json");
  const sources = listSources();
  if (isFresh(stampFile, sources) && existsSync(join(root, ".next", "BUILD_ID"))) return;

  // On stderr, as scripts read the name of the tarball from what `npm pack` prints.
  console.error("Building the dashboard. This takes about a minute, and happens only after a change.");
  const stamp = stampOf(sources);
  const next = spawn(
    process.execPath,
    [createRequire(import.meta.url).resolve("next/dist/bin/next"), "build"],
    {
      cwd: root,
      env: { ...process.env, NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" },
      stdio: ["ignore", "pipe", "pipe"],
    },
  );
  /** @type {Buffer[]} */
  const output = [];
  for (const stream of [next.stdout, next.stderr]) stream.on("data", (chunk) => output.push(chunk));
  const stopBuilding = () => next.kill();
  process.once("SIGTERM", stopBuilding);
  const [code] = await once(next, "close");
  process.off("SIGTERM", stopBuilding);
  if (code !== 0) {
    console.error(`${Buffer.concat(output)}\nThe dashboard was not built.`);
    process.exit(1);
  }
  writeAtomically(stampFile, JSON.stringify(stamp));
}

/** @returns {string[]} */
function listSources() {
  const inFolders = SOURCE_FOLDERS.filter((folder) => existsSync(join(root, folder))).flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).map((file) => join(folder, file)),
  );
  return [...SOURCE_FILES, ...inFolders.filter((file) => /(?<!\.test)\.\w+$/.test(file)).sort()];
}
