import { statSync } from "node:fs";
import { BadBackup, type Summary } from "@/db/backup/format";
import { readBackup } from "@/db/backup/read";
import { migrationsOf, restoreBackup } from "@/db/backup/restore";
import { isDiskFull, isOutage } from "@/lib/operations/failure";
import { openSource } from "../client/upload";
import { connectDatabase } from "../serve/database";
import { createLog } from "../serve/log";
import type { ServerSettings } from "../settings";

const NO_PRIVILEGE = "42501";

export async function restoreFile(file: string, settings: ServerSettings): Promise<Summary> {
  try {
    let source = await openSource(file);
    // A bad file is refused before any database is made or opened. A pipe can only be checked as it loads.
    if (file !== "-" && statSync(file).isFile()) {
      migrationsOf((await readBackup(source.bytes)).header);
      source = await openSource(file);
    }
    const database = await connectDatabase(settings, createLog("silent"));
    return await restoreBackup(database.sql, source.bytes).finally(() => database.close());
  } catch (error) {
    throw explain(error, file === "-" ? "The input" : file);
  }
}

function explain(error: unknown, name: string): unknown {
  if (error instanceof BadBackup) return new Error(`${name} ${error.message}`);
  if (isDiskFull(error)) return new Error("The database's disk is full; free some space, and run it again.");
  if (isOutage(error))
    return new Error("The database went away during the restore; run it again once it is back.");
  if ((error as NodeJS.ErrnoException).code === NO_PRIVILEGE) {
    return new Error(
      `Postgres refused the restore (${(error as Error).message}); make the user in DATABASE_URL the database's owner.`,
    );
  }
  return error;
}
