import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { BUNDLE_NAMES, ensureBundles } from "./bundle.mjs";
import { ensureDashboard } from "./dashboard.mjs";
import { root, writeAtomically } from "./freshness.mjs";

// A checkout keeps the chunks of earlier builds, which must not be packed.
for (const name of BUNDLE_NAMES) rmSync(join(root, "dist", name), { recursive: true, force: true });
await ensureBundles();
await ensureDashboard();
// An installed server has no compiler, so the client that it offers is packed built.
execFileSync("npm", ["run", "--silent", "prepare"], {
  cwd: join(root, "clients/typescript"),
  stdio: "inherit",
});

// Next records the folder that it built in, and serves without it.
const manifest = join(root, ".next", "required-server-files.json");
const buildFolder = JSON.stringify(resolve(root)).slice(0, -1);
writeAtomically(manifest, readFileSync(manifest, "utf8").replaceAll(buildFolder, '".'));
