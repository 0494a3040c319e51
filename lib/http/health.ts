import { sql } from "drizzle-orm";
import { z } from "zod";
import { Matching } from "@/lib/contract/recall";
import { databaseUnavailable } from "@/lib/operations/failure";
import type { Services } from "@/lib/services";

export const Health = z.object({ status: z.literal("ok"), version: z.string(), matching: Matching });

export async function checkHealth({ db, version, log }: Services): Promise<z.infer<typeof Health>> {
  try {
    await db.execute(sql`select 1`);
  } catch (err) {
    log.warn({ err }, "health check failed");
    throw databaseUnavailable();
  }
  return { status: "ok", version, matching: "words" };
}
