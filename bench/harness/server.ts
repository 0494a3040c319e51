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
};

/** Its requests carry the admin key. */
export type Server = Client & { url: string; adminKey: string; pid: number; stop(): Promise<void> };

const SETTING = /^(CREDENCE_.*|DATABASE_URL|PORT|HOST|NODE_ENV)$/;

/** Starts the real `credence serve`, with none of the caller's own settings. Null is the embedded database. */
export async function startServer<Database extends BenchDatabase | null>(
  database: Database,
  { env, dashboard }: ServerOptions = {},
): Promise<Server & { database: Database }> {
  const port = await freePort();
  const adminKey = randomBytes(24).toString("hex");
  const settings: Record<string, string | undefined> = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !SETTING.test(name))),
    PORT: String(port),
    DATABASE_URL: database?.url ?? "",
    CREDENCE_DATA_DIR: tempFolder(),
    CREDENCE_ADMIN_KEY: adminKey,
    CREDENCE_EMBEDDINGS: "off",
    ...env,
  };
  const args = [join(packageRoot, "bin/credence.mjs"), "serve", ...(dashboard ? [] : ["--no-dashboard"])];
  const child = spawn(process.execPath, args, { env: settings as NodeJS.ProcessEnv });
  const ended = once(child, "close");
  const stop = atEnd(() => {
    child.kill();
    return ended;
  });

  await new Promise<void>((resolve, reject) => {
    let printed = "";
    const listen = (text: Buffer): void => {
      printed += text;
      if (!printed.includes("is running at")) return;
      for (const stream of [child.stdout, child.stderr]) stream.off("data", listen).resume();
      resolve();
    };
    for (const stream of [child.stdout, child.stderr]) stream.on("data", listen);
    ended.then(() => reject(new Error(`The server did not start: ${printed}`)), reject);
  });
  const url = `http://127.0.0.1:${port}`;
  return { ...httpClient(url, adminKey), url, adminKey, pid: child.pid ?? 0, database, stop };
}
