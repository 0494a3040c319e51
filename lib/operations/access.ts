import { sql } from "drizzle-orm";
import { getTableColumns } from "drizzle-orm/utils";
import type { Queryable } from "@/db/connect";
import { type StoreRow, stores } from "@/db/schema/stores";
import { statement, value } from "@/db/statement";
import { CredenceError } from "@/lib/contract/errors";
import { StoreName } from "@/lib/contract/stores";
import { type Actor, isPinned, may, type Permission, rolesWith } from "@/lib/domain/roles";
import type { Context } from "./context";

export function forbidden(message: string): CredenceError {
  return new CredenceError("forbidden", message);
}

export function requirePermission(actor: Actor, permission: Permission): void {
  if (!may(actor.role, permission)) {
    const roles = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(rolesWith(permission));
    throw forbidden(`This needs the ${roles} role, and yours is ${actor.role}.`);
  }
  if (permission === "administer" && isPinned(actor)) {
    throw forbidden("A pinned key manages no stores, keys or people. Use one that is not pinned.");
  }
}

export function noSuchStore(name: string): CredenceError {
  const which = StoreName.safeParse(name).success ? `named \`${name}\`` : "of that name";
  return new CredenceError("not_found", `There is no store ${which}. Check the name, or create it first.`);
}

/** The checks that need no database: the role, the key's pin, and that the name could be a store's. */
export function requireStoreAccess(actor: Actor, name: string, permission: Permission): void {
  requirePermission(actor, permission);
  if (actor.store !== null && actor.store !== name) {
    throw forbidden(`This key is pinned to the store \`${actor.store}\`, and cannot name another.`);
  }
  if (!StoreName.safeParse(name).success) throw noSuchStore(name);
}

const selectStore = statement(
  getTableColumns(stores),
  (columns) => sql`select ${columns} from ${stores} where ${stores.name} = ${value("name")}`,
);

export async function readStore(db: Queryable, name: string): Promise<StoreRow> {
  const [store] = await selectStore(db, { name });
  if (!store) throw noSuchStore(name);
  return store;
}

/** For a read. A change goes through `changeStore`, which reads the policy under its lock. */
export async function openStore(
  { db, actor }: Context,
  name: string,
  permission: Permission,
): Promise<StoreRow> {
  requireStoreAccess(actor, name, permission);
  return readStore(db, name);
}

/** The subject that a request acts for: the one that it names, or else the key's pin. */
export function subjectFor(actor: Actor, named: string | undefined): string | undefined {
  if (actor.subject === null) return named;
  if (named !== undefined && named !== actor.subject) {
    throw forbidden("This key is pinned to one subject, and cannot name another. Leave `subject` out.");
  }
  return actor.subject;
}
