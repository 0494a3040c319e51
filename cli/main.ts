import { Command } from "commander";
import { serveCommand } from "./commands/serve";
import { version } from "./version";

const program = new Command("credence")
  .description("A memory service for AI agents that people govern.")
  .version(version);
program.addCommand(serveCommand);

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
