import { sql } from "drizzle-orm";
import type { Database, Queryable } from "@/db/connect";
import { scopes, stores } from "@/db/schema/stores";
import { arrayOf, command, statement, value } from "@/db/statement";
import { type Governed, readStore } from "./access";

/** `shared` for a change to memories; `exclusive` for one that alters how all of them are judged. */
type StoreLock = "shared" | "exclusive";

const LOCK_KEY = sql`hashtextextended('credence store ' || ${value("name")}, 0)`;
const LOCKS = {
  shared: command(sql`select pg_advisory_xact_lock_shared(${LOCK_KEY})`),
  exclusive: command(sql`select pg_advisory_xact_lock(${LOCK_KEY})`),
};

/**
 * The one way to change a store: take its lock, then bump the scopes, and only then read their rows.
 * The policy is read under the lock, so no change acts on one that has been replaced.
 */
export function changeStore<Result>(
  db: Database,
  name: string,
  lock: StoreLock,
  change: (tx: Queryable, store: Governed) => Promise<Result>,
): Promise<Result> {
  return db.transaction(async (tx) => change(tx, await lockStore(tx, name, lock)));
}

/**
 * Two statements in one round trip. A single one would not do: it would see the policy as it was before
 * the wait for the lock. Statements called after this one run under the lock, even if they do not await it.
 */
export async function lockStore(tx: Queryable, name: string, lock: StoreLock): Promise<Governed> {
  const [, store] = await Promise.all([LOCKS[lock](tx, { name }), readStore(tx, name)]);
  return store;
}

export type Scope = { id: number; subject: string | null; version: number };

const SCOPE = { id: scopes.id, subject: scopes.subject, version: scopes.version };

// Both statements lock in one order, by subject, because batches in different orders deadlock.
const upsertScopes = statement(
  SCOPE,
  (columns) => sql`
    insert into ${scopes} (store_id, subject, version)
    select ${stores.id}, subject, 1 from ${stores}, json_array_elements_text(${value("subjects")}::text::json) subject
    where ${stores.name} = ${value("storeName")}
    order by subject
    on conflict (store_id, subject) do update set version = ${scopes.version} + 1
    returning ${columns}`,
);

const updateScopes = statement(
  SCOPE,
  (columns) => sql`
    update ${scopes} set version = version + 1
    where id = any(array(
      select id from ${scopes} where id = any(${value("ids")}::text::bigint[]) order by subject for no key update))
    returning ${columns}`,
);

/** Locks the subjects' scopes and raises their versions, creating any that is new. Null is the system scope. */
export function bumpSubjects(
  tx: Queryable,
  storeName: string,
  subjects: readonly (string | null)[],
): Promise<Scope[]> {
  return upsertScopes(tx, { storeName, subjects: JSON.stringify([...new Set(subjects)]) });
}

/** The same for the scopes of these memories. One that has been erased meanwhile is left out. */
export function bumpScopesOf(tx: Queryable, members: readonly { scopeId: number }[]): Promise<Scope[]> {
  return updateScopes(tx, { ids: arrayOf(members.map(({ scopeId }) => scopeId)) });
}
