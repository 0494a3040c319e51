import { sql } from "drizzle-orm";
import type { Health } from "@/lib/contract/health";
import type { Resources } from "./context";
import { databaseUnavailable } from "./failure";

export async function checkHealth({ db, log }: Resources, version: string): Promise<Health> {
  try {
    await db.execute(sql`select 1`);
  } catch (err) {
    log.warn({ err }, "health check failed");
    throw databaseUnavailable();
  }
  return { status: "ok", version, matching: "words" };
}
