import { setTimeout as sleep } from "node:timers/promises";
import { drizzle } from "drizzle-orm/postgres-js";
import type { Logger } from "pino";
import type postgres from "postgres";
import type { Connection, ServerTarget } from "./connect";
import { ProbedPool } from "./probed-pool";

/** Time is counted in ticks, so a stall of this process, however long, counts as one. */
const TICK_MS = 100;
const PROBE_AFTER_TICKS = 4;
const SILENT_TICKS = 23;
/** Longer than the driver takes to give up a connection, and so to tell a full server from a silent one. */
const CONNECTING_TICKS = 55;
const RETRY_MS = 50;
/** As long as a connection may take to open. */
const RETRY_WITHIN_MS = 4_000;

type Probe = { ticks: number; isOut: boolean; hasFailed: boolean };

/**
 * A connection on which nothing waits long for a Postgres that is gone, while work that Postgres is busy with
 * takes as long as it needs. It adds nothing to a query, as it only looks at the pool from time to time.
 */
export function connectWatched(target: ServerTarget, log: Logger): Connection {
  const watchdog = new Watchdog(target, log);
  const sql = new Proxy(watchdog.pool.sql, {
    get: (_, name) => watchdog.pool.sql[name as keyof postgres.Sql],
    apply: (_, self, args) => Reflect.apply(watchdog.pool.sql, self, args),
  });
  return { db: drizzle(sql), sql, close: () => watchdog.close() };
}

class Watchdog {
  /** During an outage, one that has ended. A transaction keeps the pool that it began on, and fails with it. */
  pool: ProbedPool;
  private candidate: ProbedPool | null = null;
  private isClosed = false;

  constructor(
    private readonly target: ServerTarget,
    private readonly log: Logger,
  ) {
    this.pool = new ProbedPool(target);
    void this.run();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    // A silent server never confirms that an idle connection has closed.
    await Promise.all([this.pool.end(this.pool.isBusy ? 5 : 1), this.candidate?.end(0)]);
  }

  private async run(): Promise<void> {
    while (await this.fallsSilent()) {
      this.log.warn("Postgres is not answering, so requests fail until it does");
      void this.pool.end(0);
      if (await this.returns()) this.log.info("Postgres is answering again");
    }
  }

  /** False once it is closed. */
  private async fallsSilent(): Promise<boolean> {
    const { pool } = this;
    let busyTicks = 0;
    let probe: Probe | null = null;

    async function send(sent: Probe): Promise<void> {
      sent.isOut = true;
      if (await pool.answers()) [probe, busyTicks] = [null, 0];
      else Object.assign(sent, { isOut: false, hasFailed: true });
    }

    while (await this.rest(TICK_MS)) {
      busyTicks = pool.isBusy ? busyTicks + 1 : 0;
      const isDue = busyTicks >= PROBE_AFTER_TICKS || pool.lacksProbe;
      if (isDue) probe ??= { ticks: 0, isOut: false, hasFailed: false };
      if (!probe) continue;
      if (isDue && !probe.isOut) void send(probe);
      // Silence counts only while something waits.
      probe.ticks = busyTicks >= PROBE_AFTER_TICKS ? probe.ticks + 1 : 0;
      if (probe.ticks > (pool.lacksProbe && !probe.hasFailed ? CONNECTING_TICKS : SILENT_TICKS)) return true;
    }
    return false;
  }

  /** False once it is closed. */
  private async returns(): Promise<boolean> {
    while (await this.rest(RETRY_MS)) {
      const candidate = new ProbedPool(this.target);
      this.candidate = candidate;
      const timer = setTimeout(() => candidate.end(0), RETRY_WITHIN_MS);
      const answers = await candidate.answers(this.pool);
      clearTimeout(timer);
      this.candidate = null;
      if (answers && !candidate.hasEnded) {
        this.pool = candidate;
        return true;
      }
      void candidate.end(0);
    }
    return false;
  }

  private async rest(ms: number): Promise<boolean> {
    await sleep(ms, undefined, { ref: false });
    return !this.isClosed;
  }
}
