import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { chownSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { atEnd, tempFolder } from "./clean-up";
import { freePort } from "./free-port";

/** Postgres refuses to run as root. */
export function unprivilegedUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string): number => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

export type Cluster = {
  url: string;
  /** As after a crash, whether it is running or not. */
  restart(): void;
};

/** `options` run a Postgres program as the cluster's owner, where `dataFolder` is found. */
type NewCluster = { url: string; port: number; options: { cwd: string; uid?: number; gid?: number } };

/** Creates a throwaway cluster with Postgres's default settings, and picks its port on loopback. */
export async function createCluster(programs: string, dataFolder = "data"): Promise<NewCluster> {
  const folder = tempFolder();
  const user = unprivilegedUser();
  const password = randomBytes(16).toString("hex");
  writeFileSync(join(folder, "password"), password);
  if (user) for (const path of [folder, join(folder, "password")]) chownSync(path, user.uid, user.gid);
  const options = { cwd: folder, ...user };
  const setUp = "-U postgres -A scram-sha-256 --pwfile=password -E UTF8 --locale=C -N".split(" ");
  execFileSync(join(programs, "initdb"), ["-D", dataFolder, ...setUp], { ...options, stdio: "pipe" });
  const port = await freePort();
  return { url: `postgres://postgres:${password}@127.0.0.1:${port}/postgres`, port, options };
}

export async function startCluster(programs: string, dataFolder = "data"): Promise<Cluster> {
  const { url, port, options } = await createCluster(programs, dataFolder);
  const run = (program: string, ...args: string[]): Buffer =>
    execFileSync(join(programs, program), ["-D", dataFolder, ...args], { ...options, stdio: "pipe" });
  const start = (): Buffer =>
    run("pg_ctl", "-w", "-l", "log", "-o", `-h 127.0.0.1 -p ${port} -k ''`, "start");
  const stop = (): void => {
    try {
      run("pg_ctl", "-m", "immediate", "stop");
    } catch {
      // It has stopped by itself.
    }
  };
  start();
  atEnd(stop);
  return {
    url,
    restart() {
      stop();
      start();
    },
  };
}
