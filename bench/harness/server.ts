import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { packageRoot } from "@/db/package-root";
import { atEnd, tempFolder } from "./clean-up";
import { type Client, httpClient } from "./client";
import { freePort } from "./free-port";
import type { BenchDatabase } from "./postgres";

export type ServerOptions = {
  env?: Record<string, string>;
  /** Also serve the dashboard, from the build that `npm run build` made. */
  dashboard?: boolean;
  /** An open file to be its stderr. */
  log?: number;
};

export type Ending = { code: number | null; signal: NodeJS.Signals | null; stderr: string };

/** Its requests carry the admin key. */
export type Server = Client & {
  url: string;
  adminKey: string;
  pid: number;
  ended: Promise<Ending>;
  kill(signal: NodeJS.Signals): Promise<Ending>;
  stop(): Promise<void>;
};

export const COMMAND: string = join(packageRoot, "bin/credence.mjs");
const SETTING = /^(CREDENCE_.*|DATABASE_URL|PORT|HOST|NODE_ENV)$/;
const KEPT_CHARACTERS = 100_000;

/** Starts the real `credence serve`, with none of the caller's own settings. Null is the embedded database. */
export async function startServer<Database extends BenchDatabase | null>(
  database: Database,
  options: ServerOptions = {},
): Promise<Server & { database: Database }> {
  const { started, ...server } = await launchServer(database?.url ?? "", options);
  if (!(await started)) throw new Error(`The server did not start: ${(await server.ended).stderr}`);
  return { ...server, database };
}

/** The same without the wait, for a start that may fail or be cut short. */
export async function launchServer(
  databaseUrl: string,
  { env, dashboard, log }: ServerOptions = {},
): Promise<Server & { started: Promise<boolean> }> {
  const port = await freePort();
  const adminKey = env?.CREDENCE_ADMIN_KEY ?? randomBytes(24).toString("hex");
  const settings: Record<string, string | undefined> = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !SETTING.test(name))),
    PORT: String(port),
    DATABASE_URL: databaseUrl,
    CREDENCE_DATA_DIR: tempFolder(),
    CREDENCE_ADMIN_KEY: adminKey,
    CREDENCE_EMBEDDINGS: "off",
    ...env,
  };
  const args = [COMMAND, "serve", ...(dashboard ? [] : ["--no-dashboard"])];
  const child = spawn(process.execPath, args, {
    env: settings as NodeJS.ProcessEnv,
    stdio: ["ignore", "pipe", log ?? "pipe"],
  });

  let stderr = "";
  child.stderr?.on("data", (text: Buffer) => {
    stderr = (stderr + text).slice(-KEPT_CHARACTERS);
  });
  const ended = once(child, "close").then(([code, signal]): Ending => ({ code, signal, stderr }));
  const kill = (signal: NodeJS.Signals): Promise<Ending> => {
    child.kill(signal);
    return ended;
  };
  const started = new Promise<boolean>((resolve, reject) => {
    child.stdout?.on("data", (text: Buffer) => text.includes("is running at") && resolve(true));
    ended.then(() => resolve(false), reject);
  });
  const url = `http://127.0.0.1:${port}`;
  const stop = atEnd(() => kill("SIGTERM"));
  return { ...httpClient(url, adminKey), url, adminKey, pid: child.pid ?? 0, started, ended, kill, stop };
}
