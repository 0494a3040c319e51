import { randomUUID } from "node:crypto";
import { sql } from "drizzle-orm";
import { authors } from "@/db/schema/authors";
import { leases } from "@/db/schema/leases";
import { stores } from "@/db/schema/stores";
import { CredenceError } from "@/lib/contract/errors";
import type { Resources } from "../context";
import { claimLease, isLeased } from "../leases";
import { archiveIdle } from "./archive";

/** Who the ledger names. No credential stands for it. */
const DAILY_SWEEP = { id: "00000000-0000-7000-8000-000000000002", name: "daily job", kind: "key" } as const;

/** A lease that nobody gives back: it tells every process, and the next start, that today's sweep is done. */
const DONE = { name: "swept today", seconds: 86_400 };

export async function isSweepDue({ db }: Resources): Promise<boolean> {
  return (await db.$count(leases, isLeased(sql`${DONE.name}`))) === 0;
}

/** One that is cut short, or fails in any store, is still due. */
export async function sweepEveryStore(resources: Resources, signal: AbortSignal): Promise<void> {
  const { db, log } = resources;
  await db.insert(authors).values(DAILY_SWEEP).onConflictDoNothing();
  await resources.recallLog.flush();
  let isComplete = true;
  for (const { name } of await db.select({ name: stores.name }).from(stores)) {
    await archiveIdle(db, name, DAILY_SWEEP.id, signal).catch((err) => {
      const wasDeleted = err instanceof CredenceError && err.code === "not_found";
      if (wasDeleted) return;
      isComplete = false;
      log.warn({ err, store: name }, "sweeping a store failed, and will be tried again");
    });
    if (signal.aborted) return;
  }
  if (isComplete) await claimLease(resources, { ...DONE, holder: randomUUID() });
}
