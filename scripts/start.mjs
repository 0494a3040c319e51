// `npm start` runs this with `exec`, as npm's shell would otherwise swallow SIGTERM.
import { ensureDashboard } from "./dashboard.mjs";

const options = process.argv.slice(2);
const needsNoBuild = ["--dev", "--no-dashboard", "--help", "-h"];
if (!options.some((option) => needsNoBuild.includes(option))) await ensureDashboard();

process.argv.splice(2, 0, "serve");
await import("../bin/credence.mjs");
