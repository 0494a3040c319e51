import { randomBytes } from "node:crypto";
import { drizzle } from "drizzle-orm/postgres-js";
import postgres from "postgres";
import { openPool, type ServerTarget } from "./connect";

const RETRY_SECONDS = 0.025;
/** How long a connection is idle before TCP starts to check on its other end. */
const KEEP_ALIVE_SECONDS = 10;
/** A broken connection, which is also how a pooler reports, or a server that is stopping or starting. */
const NOT_SERVING = /^(08|57P)/;

/**
 * A pool, and one more connection to probe on. That one stays open, so that it shares the fate of the others:
 * after a failover a new connection would work while they hang.
 */
export class ProbedPool {
  /** Tells its sessions from all others in `pg_stat_activity`. */
  readonly name = `credence ${randomBytes(6).toString("hex")}`;
  readonly sql: postgres.Sql;
  hasEnded = false;
  private readonly probe: postgres.Sql;

  constructor(private readonly target: ServerTarget) {
    const options = {
      connection: { application_name: this.name },
      keep_alive: KEEP_ALIVE_SECONDS,
      // Between attempts the driver repeats its last failure, by default for up to 20 s after Postgres is back.
      // Only a pool that has some connections, and is refused more, can afford to wait.
      backoff: (attempts: number): number =>
        this.sql.stats.connections > 0 ? Math.min(attempts * RETRY_SECONDS, 1) : RETRY_SECONDS,
    };
    this.sql = openPool(target, options);
    this.probe = openPool(target, { ...options, max: 1, max_lifetime: null, idle_timeout: null });
    // Drizzle sets its parsers on the pool that it is given.
    drizzle(this.sql);
  }

  get isBusy(): boolean {
    const { waiting, idle, connections } = this.sql.stats;
    return waiting > 0 || idle < connections;
  }

  get lacksProbe(): boolean {
    return this.probe.stats.connections === 0 && this.sql.stats.connections > 0;
  }

  /** Whether Postgres is there. It also ends the sessions of an abandoned pool, which may still hold locks. */
  async answers(abandoned?: ProbedPool): Promise<boolean> {
    try {
      await (abandoned ? this.endSessions(abandoned.name) : this.probe`select 1`);
      return true;
    } catch (error) {
      return error instanceof postgres.PostgresError && !NOT_SERVING.test(error.code);
    }
  }

  /** Whatever is unfinished after that long fails, and so does every later query, at once. */
  async end(seconds: number): Promise<void> {
    this.hasEnded = true;
    await Promise.all([this.sql.end({ timeout: seconds }), this.probe.end({ timeout: 0 })]);
  }

  /** A pooler's idle sessions are its own, whoever used them last. */
  private endSessions(name: string): Promise<unknown> {
    return this.probe`
      select pg_terminate_backend(pid) from pg_stat_activity
      where application_name = ${name} and (xact_start is not null or ${!this.target.throughPooler})`;
  }
}
