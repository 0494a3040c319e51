import { rmSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";
import { prepareCluster } from "./cluster";
import { openDurably } from "./durable-pglite";

export type WorkerInput = { cluster: string; socketPath: string };

const { cluster, socketPath } = workerData as WorkerInput;

await prepareCluster(cluster);
const db = await openDurably(cluster);

// The folder is locked, so a socket that is already there belongs to a process that was killed.
rmSync(socketPath, { force: true });
// Connections would share PGlite's one session and get each other's results.
const server = new PGLiteSocketServer({ db, path: socketPath, maxConnections: 1 });
await server.start();

parentPort?.once("message", async () => {
  await server.stop();
  await db.close();
  parentPort?.postMessage("closed");
});
parentPort?.postMessage("ready");
