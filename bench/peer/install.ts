import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packageRoot } from "@/db/package-root";

export const PEER_VERSION = "3.3.1";
const DEPENDENCIES = { mem0ai: PEER_VERSION, "better-sqlite3": "12.9.0", pg: "8.23.1" };

/** Installs the peer apart from the project's packages, and gives the URL of a module that exports it. */
export function installPeer(): string {
  const folder = join(packageRoot, "node_modules/.cache", `bench-mem0ai-${PEER_VERSION}`);
  const entry = join(folder, "entry.mjs");
  if (!existsSync(entry)) {
    console.error(`Installing mem0ai ${PEER_VERSION}, for the benchmark alone.`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(
      join(folder, "package.json"),
      JSON.stringify({ private: true, dependencies: DEPENDENCIES }),
    );
    // It imports better-sqlite3, but with its history off never opens it, so nothing has to be compiled.
    const flags = ["--ignore-scripts", "--legacy-peer-deps", "--no-audit", "--no-fund"];
    execFileSync("npm", ["install", "--prefix", folder, ...flags], {
      stdio: ["ignore", "ignore", "inherit"],
    });
    writeFileSync(entry, 'export { Memory } from "mem0ai/oss";\n');
  }
  return pathToFileURL(entry).href;
}
