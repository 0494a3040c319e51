#!/usr/bin/env node
import { existsSync } from "node:fs";

// An installed package ships its bundles and no sources, so only a checkout builds.
if (existsSync(new URL("../cli/main.ts", import.meta.url))) {
  const { ensureBundles } = await import("../scripts/bundle.mjs");
  await ensureBundles();
}
await import(new URL("../dist/cli/main.js", import.meta.url).href);
