import { Command } from "commander";
import type { JsonOption } from "../client/options";
import { show } from "../client/output";
import { readServerSettings } from "../settings";

export const restoreCommand: Command = new Command("restore")
  .description("load a backup into an empty database, with no server running on it")
  .argument("<file>", "the backup, or - for standard input")
  .option("--json", "print what was restored as JSON")
  .addHelpText(
    "after",
    "\nIt goes where serve would look: to DATABASE_URL if that is set, else to CREDENCE_DATA_DIR.",
  )
  .action(async (file: string, options: JsonOption) => {
    const { restoreFile } = await import("../backup/restore");
    const { describeContents } = await import("../backup/contents");
    const settings = readServerSettings(process.env);
    const restored = await restoreFile(file, settings);
    const place = settings.databaseUrl ? "the Postgres server in DATABASE_URL" : settings.dataDir;
    const lines = [
      `Restored the backup of ${restored.created_at} into ${place}: ${describeContents(restored)}.`,
      "Start the server with the same settings. Keys and passwords work as they did then.",
      "The server's own admin key is not in a backup: it is CREDENCE_ADMIN_KEY, or the one in the data folder.",
    ];
    show(options, { file, ...restored }, lines.join("\n"));
  });
