import { and, eq, type SQL, sql } from "drizzle-orm";
import { leases } from "@/db/schema/leases";
import { statement, value } from "@/db/statement";
import type { Resources } from "./context";

export type LeaseClaim = { name: string; holder: string; seconds: number };

// The first condition spares a write when the lease is another's; the second decides a race.
const upsertLease = statement(
  { name: leases.name },
  (columns) => sql`
    insert into ${leases} (name, holder, expires_at)
    select ${value("name")}, ${value("holder")}, now() + make_interval(secs => ${value("seconds")})
    where not exists (
      select from ${leases} where name = ${value("name")} and holder <> ${value("holder")} and expires_at > now())
    on conflict (name) do update set holder = excluded.holder, expires_at = excluded.expires_at
    where ${leases.holder} = excluded.holder or ${leases.expiresAt} <= now()
    returning ${columns}`,
);

/** Takes or extends a lease, by the database's clock. False if another holder has it. */
export async function claimLease({ db }: Resources, claim: LeaseClaim): Promise<boolean> {
  return (await upsertLease(db, claim)).length > 0;
}

export async function releaseLease({ db }: Resources, { name, holder }: LeaseClaim): Promise<void> {
  await db.delete(leases).where(and(eq(leases.name, name), eq(leases.holder, holder)));
}

export function isLeased(name: SQL): SQL {
  return sql`exists (select from ${leases} where ${leases.name} = ${name} and ${leases.expiresAt} > now())`;
}
