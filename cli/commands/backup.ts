import { Command } from "commander";
import type { JsonOption } from "../client/options";
import { show } from "../client/output";

export const backupCommand: Command = new Command("backup")
  .description("save everything in one file, while the server runs")
  .argument("<file>", "the file to save")
  .option("--force", "replace the file if it exists")
  .option("--json", "print what the file holds as JSON")
  .addHelpText("after", "\nExample: credence backup credence.backup.gz")
  .action(async (file: string, options: JsonOption & { force?: boolean }) => {
    const { saveBackup } = await import("../backup/save");
    const { describeContents } = await import("../backup/contents");
    const saved = await saveBackup(file, options.force ?? false);
    const lines = [
      `Saved and checked ${file}: ${describeContents(saved)}.`,
      "Keep it private: it holds every memory, the password hashes and the secret that signs people in.",
    ];
    show(options, { file, ...saved }, lines.join("\n"));
  });
