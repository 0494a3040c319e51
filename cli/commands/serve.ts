import { Command } from "commander";
import type { ServeOptions } from "../serve/serve";

export const serveCommand: Command = new Command("serve")
  .description("run the server: the API and the dashboard")
  .option("--no-dashboard", "serve the API alone")
  .option("--dev", "reload the dashboard as its sources change (in a checkout)")
  .addHelpText(
    "after",
    "\nSettings: PORT, HOST, DATABASE_URL, CREDENCE_DATA_DIR, CREDENCE_URL; see docs/operating.md.",
  )
  .action(async (options: ServeOptions) => {
    const { serve } = await import("../serve/serve");
    await serve(options);
    // Next leaves timers behind that would keep the process alive.
    process.exit(0);
  });
