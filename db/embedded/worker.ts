import { rmSync } from "node:fs";
import { join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";
import { prepareCluster } from "./cluster";
import { openDurably } from "./durable-pglite";

export type WorkerInput = { cluster: string; socketPath: string };
export type WorkerMessage = "ready" | "closed" | { halted: string };

const { cluster, socketPath } = workerData as WorkerInput;
const tell = (message: WorkerMessage): void => parentPort?.postMessage(message);

/** The socket stays open, so that no query fails for a vaguer reason before the parent has heard this one. */
function halt(reason: string): never {
  tell({ halted: reason });
  for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
}

await prepareCluster(cluster);
// The folder is locked, so these belong to a process that was killed. Postgres refuses an empty pid file.
for (const leftover of [socketPath, join(cluster, "postmaster.pid")]) rmSync(leftover, { force: true });
const db = await openDurably(cluster, halt);

// Connections would share PGlite's one session and get each other's results.
const server = new PGLiteSocketServer({ db, path: socketPath, maxConnections: 1 });
await server.start();

parentPort?.once("message", async () => {
  await server.stop();
  await db.close();
  tell("closed");
});
tell("ready");
