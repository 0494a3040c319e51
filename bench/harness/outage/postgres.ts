import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { atEnd } from "../clean-up";
import { createCluster } from "../cluster";

/** A cluster whose postmaster is a child of this process, so that it can be signalled. */
export type FragilePostgres = {
  url: string;
  /** Resolves once it accepts connections. */
  start(): Promise<void>;
  /** Signals the postmaster and all its children. */
  signalAll(signal: NodeJS.Signals): void;
  crash(): Promise<void>;
  shutDown(): Promise<void>;
  /** Kills one of its processes, and resolves once it has recovered from that. */
  killBackend(pid: number): Promise<void>;
};

export async function startFragilePostgres(programs: string): Promise<FragilePostgres> {
  const { url, port, options } = await createCluster(programs);

  let postmaster: { pid: number; ended: Promise<unknown> } | null = null;
  let onReady = (): void => {};
  const whenReady = (): Promise<true> =>
    new Promise((resolve) => {
      onReady = () => resolve(true);
    });

  async function start(): Promise<void> {
    // It refuses to start for as long as a process of the last run holds the shared memory.
    for (let tries = 1; !postmaster; tries++) {
      const args = ["-D", "data", "-h", "127.0.0.1", "-p", String(port), "-k", ""];
      const child = spawn(join(programs, "postgres"), args, {
        ...options,
        env: { ...process.env, LC_ALL: "C" },
        stdio: "pipe",
      });
      let lastWords = "";
      child.stderr.setEncoding("utf8").on("data", (text: string) => {
        lastWords = text;
        if (text.includes("is ready to accept connections")) onReady();
      });
      const ended = once(child, "exit").then(() => {
        postmaster = null;
      });
      if (child.pid) postmaster = { pid: child.pid, ended };
      if (await Promise.race([whenReady(), ended])) return;
      if (tries === 50) throw new Error(`Postgres did not start: ${lastWords}`);
      await sleep(100);
    }
  }

  function children(): number[] {
    const { stdout } = spawnSync("pgrep", ["-P", String(postmaster?.pid)], { encoding: "utf8" });
    return stdout.split("\n").filter(Boolean).map(Number);
  }

  function signalAll(signal: NodeJS.Signals): void {
    if (!postmaster) return;
    // Held still, or it would start a child that the list misses.
    process.kill(postmaster.pid, "SIGSTOP");
    for (const pid of [...children(), postmaster.pid]) process.kill(pid, signal);
  }

  async function crash(): Promise<void> {
    signalAll("SIGKILL");
    await postmaster?.ended;
  }

  atEnd(async () => {
    signalAll("SIGCONT");
    // An immediate shutdown, which unlike a crash leaves no shared memory behind.
    if (postmaster) process.kill(postmaster.pid, "SIGQUIT");
    await postmaster?.ended;
  });
  await start();
  return {
    url,
    start,
    signalAll,
    crash,
    async shutDown() {
      if (postmaster) process.kill(postmaster.pid, "SIGINT");
      await postmaster?.ended;
    },
    async killBackend(pid) {
      if (!children().includes(pid)) throw new Error(`Process ${pid} is no part of this cluster.`);
      process.kill(pid, "SIGKILL");
      await whenReady();
    },
  };
}
