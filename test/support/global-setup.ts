import { ensureBundles } from "../../scripts/bundle.mjs";

/** A worker thread cannot run TypeScript, so the embedded database and the model need their bundles even in tests. */
export default async function setup() {
  await ensureBundles(["database-worker", "model-worker"]);
}
