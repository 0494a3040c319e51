import { getTableColumns, type SQL, sql } from "drizzle-orm";
import { type StoreRow, scopes, stores } from "@/db/schema/stores";
import { statement, value } from "@/db/statement";
import type { ScopeVersion } from "@/lib/recall/index-cache";
import type { ScopeIndex } from "@/lib/search/scope-index";
import { noSuchStore } from "../access";
import type { Resources } from "../context";

function scopeWhere(subject: SQL): SQL<ScopeVersion | null> {
  return sql`(
    select json_build_object('id', s.id, 'version', s.version) from ${scopes} s
    where s.store_id = stores.id and s.subject ${subject})`;
}

const selectStoreAndScopes = statement(
  {
    ...getTableColumns(stores),
    own: scopeWhere(sql`= ${value("subject")}`),
    system: scopeWhere(sql`is null`),
  },
  (columns) => sql`select ${columns} from ${stores} where ${stores.name} = ${value("name")}`,
);

/** The policy as it is now, and the indexes of the subject and the system claims, caught up to now. */
export async function openScopes(
  { db, indexes }: Resources,
  name: string,
  subject: string | undefined,
): Promise<{ store: StoreRow; indexes: ScopeIndex[] }> {
  const [store] = await selectStoreAndScopes(db, { name, subject: subject ?? null });
  if (!store) throw noSuchStore(name);
  const existing = [store.own, store.system].filter((scope) => scope !== null);
  return { store, indexes: await Promise.all(existing.map((scope) => indexes.get(scope))) };
}
