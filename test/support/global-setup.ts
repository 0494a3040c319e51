import { ensureBundles } from "../../scripts/bundle.mjs";

/** A worker thread cannot run TypeScript, so the embedded database needs its bundle even in tests. */
export default async function setup() {
  await ensureBundles(["database-worker"]);
}
