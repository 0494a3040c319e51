import { once } from "node:events";
import { join, resolve } from "node:path";
import { Worker } from "node:worker_threads";
import { packageRoot } from "../package-root";
import { prepareDataFolder } from "./data-folder";
import { lockFolder } from "./lock";
import { socketFolderFor } from "./socket-folder";
import type { WorkerInput } from "./worker";

export type EmbeddedDatabase = { socketPath: string; stop(): Promise<void> };

/**
 * Locks the data folder and serves its database on a socket there, from a thread of its own so that a slow
 * query never stalls HTTP. A failure of that thread later on is an uncaught exception, and ends the process.
 */
export async function startEmbeddedDatabase(dataFolder: string): Promise<EmbeddedDatabase> {
  if (process.platform === "win32") {
    throw new Error(
      "The embedded database does not run on Windows; use WSL, or set DATABASE_URL to a Postgres server.",
    );
  }
  const folder = resolve(dataFolder);
  prepareDataFolder(folder);

  const sockets = socketFolderFor(folder);
  const lock = await lockFolder(sockets.path);
  const release = async () => {
    await lock?.release();
    sockets.remove();
  };
  try {
    if (!lock) {
      throw new Error(
        `Another Credence server is using ${folder}; stop it, or set CREDENCE_DATA_DIR to another folder.`,
      );
    }
    const socketPath = join(sockets.path, "postgres.sock");
    const workerData: WorkerInput = { cluster: join(folder, "postgres"), socketPath };
    const worker = new Worker(join(packageRoot, "dist/database-worker/main.js"), {
      workerData,
      execArgv: [],
    });
    await once(worker, "message");
    return {
      socketPath,
      async stop() {
        worker.postMessage("close");
        await once(worker, "message");
        await worker.terminate();
        await release();
      },
    };
  } catch (error) {
    await release();
    throw error;
  }
}
