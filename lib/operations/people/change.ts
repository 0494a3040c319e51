import { and, eq, sql } from "drizzle-orm";
import type { Database, Queryable } from "@/db/connect";
import { keys } from "@/db/schema/authors";
import { people } from "@/db/schema/people";
import { type Actor, ADMIN_KEY_AUTHOR } from "@/lib/domain/roles";
import { forbidden, requirePermission } from "../access";
import type { Context } from "../context";

type Change<Result> = (tx: Queryable) => Promise<Result>;

/** One at a time, so that no two changes count the admins at once, or use one link. */
export function changePeople<Result>(db: Database, change: Change<Result>): Promise<Result> {
  return db.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended('credence people', 0))`);
    return change(tx);
  });
}

/** The role is read again under the lock, as the change just before this one may have taken it away. */
export function changePeopleAsAdmin<Result>({ db, actor }: Context, change: Change<Result>): Promise<Result> {
  return changePeople(db, async (tx) => {
    if (!(await isStillAdmin(tx, actor))) throw forbidden("You are no longer an admin. Ask one to do this.");
    return change(tx);
  });
}

async function isStillAdmin(tx: Queryable, { id, kind }: Actor): Promise<boolean> {
  if (id === ADMIN_KEY_AUTHOR.id) return true;
  if (kind === "person")
    return (await tx.$count(people, and(eq(people.id, id), eq(people.role, "admin")))) > 0;
  // Held to the end, so that a revocation waits and then finds any link that this change makes.
  return (await tx.select({ id: keys.id }).from(keys).where(eq(keys.id, id)).for("share")).length > 0;
}

/** People have no caps, so a capped key could escape its own by way of one. */
export function requireUncappedAdmin(actor: Actor): void {
  requirePermission(actor, "administer");
  if (actor.confidenceCap !== null) {
    throw forbidden("A capped key gives nobody a role or a password. Use one that is not capped.");
  }
}
