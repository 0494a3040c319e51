import type { Logger } from "pino";
import { type Connection, checkSession, connect, isPooler } from "@/db/connect";
import { scheduleMaintenance } from "@/db/embedded/maintenance";
import { startEmbeddedDatabase } from "@/db/embedded/start";
import { migrate } from "@/db/migrate";
import type { ServerSettings } from "../settings";

const CONNECTION_PROBLEMS: Record<string, string> = {
  ECONNREFUSED: "nothing is listening there",
  ENOTFOUND: "the host was not found",
  CONNECT_TIMEOUT: "it did not answer",
  "28P01": "the password was refused",
};
const CONNECT_WITHIN_MS = 15_000;

/** A migrated database of either kind. Closing it also stops the embedded one. */
export async function openDatabase(settings: ServerSettings, log: Logger): Promise<Connection> {
  const connection = await connectDatabase(settings, log);
  try {
    await checkSession(connection.sql);
    await migrate(connection.sql);
    return connection;
  } catch (error) {
    await connection.close();
    throw error;
  }
}

/** The database that the settings name, as it is found. */
export function connectDatabase(
  { databaseUrl, poolSize, dataDir }: ServerSettings,
  log: Logger,
): Promise<Connection> {
  return databaseUrl ? connectToServer(databaseUrl, poolSize, log) : connectToEmbedded(dataDir, log);
}

async function connectToServer(url: string, poolSize: number, log: Logger): Promise<Connection> {
  try {
    // postgres.js retries for ever when something accepts the connection and then hangs up.
    const tooLate = new Promise<never>((_, reject) => {
      setTimeout(reject, CONNECT_WITHIN_MS, { code: "CONNECT_TIMEOUT" }).unref();
    });
    const throughPooler = await Promise.race([isPooler(url), tooLate]);
    if (throughPooler) log.info("DATABASE_URL leads to a connection pooler, so statements are not prepared");
    return connect({ url, poolSize, throughPooler });
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    const problem = CONNECTION_PROBLEMS[code] ?? (message || code);
    throw new Error(
      `Cannot connect to Postgres at ${new URL(url).host || "localhost"} (${problem}); check DATABASE_URL.`,
    );
  }
}

async function connectToEmbedded(dataDir: string, log: Logger): Promise<Connection> {
  const embedded = await startEmbeddedDatabase(dataDir);
  const connection = connect({ socketPath: embedded.socketPath });
  const maintenance = scheduleMaintenance(connection.sql, (err) =>
    log.error({ err }, "database maintenance failed"),
  );
  return {
    ...connection,
    async close() {
      await maintenance.stop();
      await connection.close();
      await embedded.stop();
    },
  };
}
