import { ensureBundles } from "./bundle.mjs";
import { ensureDashboard } from "./dashboard.mjs";

await ensureBundles();
await ensureDashboard();
