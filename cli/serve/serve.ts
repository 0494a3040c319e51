import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { packageRoot } from "@/db/package-root";
import { createApi } from "@/lib/http/app";
import { startPruneJob } from "@/lib/jobs/recall-log";
import { startSweepJob } from "@/lib/jobs/sweep";
import { type Job, startVectorJob } from "@/lib/jobs/vectors";
import { firstAdminLink } from "@/lib/operations/people/first-admin";
import { createServices, shareServices } from "@/lib/services";
import { ensureKeptKey } from "../kept-key";
import { readServerSettings } from "../settings";
import { version } from "../version";
import { startDashboard } from "./dashboard";
import { openDatabase } from "./database";
import { startEmbedder } from "./embedder";
import { listen } from "./http-server";
import { exitOnUncaughtException, whenAskedToStop } from "./lifetime";
import { createLog } from "./log";
import { createRouter } from "./router";

export type ServeOptions = { dashboard: boolean; dev?: boolean };

/** Runs the server until it is asked to stop. */
export async function serve(options: ServeOptions): Promise<void> {
  const settings = readServerSettings(process.env);
  const { publicUrl, secret, cacheMb } = settings;
  const log = createLog(settings.logLevel);
  exitOnUncaughtException(log);

  // The port comes first, so that a second server gives up before it touches any data.
  const http = await listen(settings);
  const database = await openDatabase(settings, log);
  const askedToStop = whenAskedToStop();
  const embedder = startEmbedder(settings.embeddings, database.db, log);
  let vectorJob: Job | undefined;
  let pruneJob: Job | undefined;
  let sweepJob: Job | undefined;
  try {
    const adminKey = settings.adminKey ?? ensureKeptKey(settings.dataDir);
    const { db } = database;
    const commandPath = join(packageRoot, "bin/credence.mjs");
    const services = await createServices({
      db,
      adminKey,
      secret,
      publicUrl,
      version,
      commandPath,
      cacheMb,
      embedder,
      log,
    });
    shareServices(services);
    vectorJob = startVectorJob(services);
    pruneJob = startPruneJob(services);
    sweepJob = startSweepJob(services);
    const api = getRequestListener(createApi(services).fetch, { overrideGlobalObjects: false });
    const dashboard = options.dashboard ? await startDashboard(settings, options.dev ?? false) : undefined;
    const adminLink = dashboard ? await firstAdminLink(services) : null;
    http.serve(
      createRouter(settings, { api, dashboard: dashboard?.handle, boundAddress: http.boundAddress, log }),
    );

    const greeting = [
      `Credence ${version} is running at ${publicUrl}${dashboard ? "" : " (API only)"}`,
      `Its data is in ${settings.databaseUrl ? "the Postgres server in DATABASE_URL" : settings.dataDir}`,
      ...(adminLink ? ["", "Create the first admin with this one-time link:", adminLink] : []),
    ];
    console.log(`\n${greeting.join("\n")}\n`);

    await askedToStop;
    await http.drain();
    await services.recallLog.close();
    await dashboard?.close();
  } finally {
    await embedder?.close();
    await vectorJob?.stop();
    await pruneJob?.stop();
    await sweepJob?.stop();
    await database.close();
  }
  console.log("Credence has stopped.");
}
