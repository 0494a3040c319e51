import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { root } from "./freshness.mjs";

const outdir = join(root, "dist", "bench");
await build({
  absWorkingDir: root,
  entryPoints: ["bench/main.ts", "bench/harness/bare-insert-server.ts"],
  outdir,
  bundle: true,
  // Splitting keeps each benchmark's packages unloaded until it is run.
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
});
await import(pathToFileURL(join(outdir, "main.js")).href);
