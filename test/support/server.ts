import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { freePort } from "@/bench/harness/free-port";
import { packageRoot } from "@/db/package-root";
import { createServerDatabase, makeDataFolder, testServerUrl } from "./database";
import { makeTempFolder, removeFolder } from "./folders";

type Environment = Record<string, string>;

export type ServerOptions = {
  /** Also serve the dashboard, from the build that `npm run build` made. */
  dashboard?: boolean;
  /** By default, a new database on TEST_DATABASE_URL if that is set. Null always means embedded. */
  databaseUrl?: string | null;
  /** `CREDENCE_ADMIN_KEY: ""` has the server make and keep its own key. */
  env?: Environment;
};

export type TestServer = Awaited<ReturnType<typeof startTestServer>>;

/** Runs the real `credence` command, with none of the developer's own settings. */
export function spawnCredence(args: string[], env: Environment) {
  const isSetting = /^(CREDENCE_.*|DATABASE_URL|PORT|HOST|NODE_ENV)$/;
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !isSetting.test(name)));
  const child = spawn(process.execPath, [join(packageRoot, "bin/credence.mjs"), ...args], {
    env: { ...inherited, ...env } as NodeJS.ProcessEnv,
  });
  const printed = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      printed[name] += text;
    });
  }
  const killWithParent = () => child.kill("SIGKILL");
  process.once("exit", killWithParent);
  const ended = once(child, "close").then(([code]) => {
    process.off("exit", killWithParent);
    return { code: code as number | null, ...printed };
  });
  return { child, printed, ended };
}

async function serve(args: string[], env: Environment) {
  const running = spawnCredence(["serve", ...args], env);
  await new Promise<void>((resolve, reject) => {
    running.child.stdout.on("data", () => running.printed.stdout.includes("is running at") && resolve());
    running.ended.then(({ stderr }) => reject(new Error(`The server did not start: ${stderr}`)));
  });
  return running;
}

/** Starts `credence serve` on a free port with data of its own, and resolves once it answers. */
export async function startTestServer(options: ServerOptions = {}) {
  const ownDatabase =
    options.databaseUrl === undefined && testServerUrl ? await createServerDatabase(testServerUrl) : null;
  const databaseUrl = options.databaseUrl ?? ownDatabase?.target.url;
  const dataDir = databaseUrl ? makeTempFolder() : await makeDataFolder();
  const env = {
    PORT: String(await freePort()),
    DATABASE_URL: databaseUrl ?? "",
    CREDENCE_DATA_DIR: dataDir,
    CREDENCE_ADMIN_KEY: randomBytes(24).toString("hex"),
    CREDENCE_EMBEDDINGS: "off",
    ...options.env,
  };
  const args = options.dashboard ? [] : ["--no-dashboard"];
  const removeData = async () => {
    removeFolder(dataDir);
    await ownDatabase?.drop();
  };
  let running = await serve(args, env).catch(async (error) => {
    await removeData();
    throw error;
  });
  const kill = (signal: NodeJS.Signals = "SIGKILL") => {
    running.child.kill(signal);
    return running.ended;
  };

  return {
    url: `http://127.0.0.1:${env.PORT}`,
    adminKey: env.CREDENCE_ADMIN_KEY || readFileSync(join(dataDir, "admin-key"), "utf8").trim(),
    dataDir,
    env,
    pid: () => running.child.pid as number,
    /** What the current process has printed, on both streams. */
    output: () => running.printed.stdout + running.printed.stderr,
    /** Signals the process and waits for its end. The data stays, for `restart`. */
    kill,
    /** Starts again on the same port and data, after a clean stop if it is still running. */
    async restart() {
      await kill("SIGTERM");
      running = await serve(args, env);
    },
    /** Stops the server and deletes its data. */
    async stop() {
      await kill("SIGTERM");
      await removeData();
    },
  };
}
