import { once } from "node:events";
import { join, resolve } from "node:path";
import { Worker } from "node:worker_threads";
import { packageRoot } from "../package-root";
import { prepareDataFolder } from "./data-folder";
import { explainHalt } from "./failure";
import { lockFolder } from "./lock";
import { socketFolderFor } from "./socket-folder";
import type { WorkerInput, WorkerMessage } from "./worker";

export type EmbeddedDatabase = { socketPath: string; stop(): Promise<void> };

/**
 * Locks the data folder and serves its database on a socket there, from a thread of its own so that a slow
 * query never stalls HTTP. If Postgres gives up while it serves, as when its log meets a full disk, no query
 * is answered again and `onHalt` must end the process.
 */
export async function startEmbeddedDatabase(
  dataFolder: string,
  onHalt: (error: Error) => void = exitWith,
): Promise<EmbeddedDatabase> {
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
    const reply = async (): Promise<void> => {
      const [message] = (await once(worker, "message")) as [WorkerMessage];
      if (message !== "ready") await worker.terminate();
      if (typeof message === "object") throw explainHalt(folder, message.halted);
    };
    await reply();
    const halted = (message: { halted: string }): void => onHalt(explainHalt(folder, message.halted));
    worker.once("message", halted);
    return {
      socketPath,
      async stop() {
        worker.off("message", halted).postMessage("close");
        await reply().finally(release);
      },
    };
  } catch (error) {
    await release();
    throw error;
  }
}

function exitWith({ message }: Error): never {
  console.error(message);
  process.exit(1);
}
