import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Sql, TransactionSql } from "postgres";

export const PRESENCE_SECONDS = 15;
const RENEW_EVERY_MS = 5_000;
const LEAVE_WITHIN_MS = 1_000;

export type Presence = { leave(): Promise<void> };

/**
 * Keeps a lease for as long as a server runs on Postgres, so that a restore can refuse to work under it.
 * The list of sessions cannot tell: a pooler keeps them open after their client has gone.
 */
export async function announceServer(sql: Sql): Promise<Presence> {
  const holder = randomUUID();
  const name = `server ${holder}`;
  const renew = async (): Promise<void> => {
    await sql`
      insert into leases (name, holder, expires_at)
      values (${name}, ${holder}, now() + make_interval(secs => ${PRESENCE_SECONDS}))
      on conflict (name) do update set expires_at = excluded.expires_at`;
  };
  await sql`delete from leases where name like 'server %' and expires_at < now()`;
  await renew();

  // Requests report an outage, and a lease that cannot be given back runs out.
  const ignore = (): void => {};
  let renewing: Promise<void> | null = null;
  const timer = setInterval(() => {
    renewing ??= renew()
      .catch(ignore)
      .finally(() => {
        renewing = null;
      });
  }, RENEW_EVERY_MS).unref();

  async function giveBack(): Promise<void> {
    await renewing;
    await sql`delete from leases where name = ${name}`;
  }
  return {
    async leave() {
      clearInterval(timer);
      await Promise.race([giveBack().catch(ignore), sleep(LEAVE_WITHIN_MS, undefined, { ref: false })]);
    },
  };
}

export async function isServerPresent(tx: TransactionSql): Promise<boolean> {
  return (await tx`select 1 from leases where name like 'server %' and expires_at > now()`).length > 0;
}
