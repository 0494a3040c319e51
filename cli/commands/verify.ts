import { Command } from "commander";
import { memories } from "@/lib/contract/phrases";
import type { Verified } from "@/lib/contract/verify";
import { call, withQuery } from "../client/api";
import { type JsonOption, jsonOption } from "../client/options";
import { show, table } from "../client/output";

export const verifyCommand: Command = new Command("verify")
  .description("derive every memory's state again from the ledger, and report any difference")
  .option("--store <name>", "check one store; by default, all of them")
  .addOption(jsonOption())
  .action(async (options: JsonOption & { store?: string }) => {
    const report = await call<Verified>("GET", withQuery("/v1/verify", { store: options.store }));
    const checked = `Checked ${memories(report.checked)}`;
    if (report.difference_count === 0)
      return show(options, report, `${checked}: no difference from the ledger.`);

    const rows = report.differences.map((each) => [
      each.store,
      each.memory_id,
      each.field,
      `${each.stored}`,
      `${each.derived}`,
    ]);
    show(options, report, table(["STORE", "MEMORY", "FIELD", "STORED", "LEDGER"], rows));
    throw new Error(`${checked}. Values that differ from the ledger: ${report.difference_count}.`);
  });
