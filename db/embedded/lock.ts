import { randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import { readdir, rename, rm } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const ATTEMPTS = 6;
const CLAIM_NAME = /^lock-[0-9a-f]+\.sock$/;

export type FolderLock = { release(): Promise<void> };

/**
 * Takes the folder, or gives null if another process has it. Each contender listens on a socket of its own
 * and only then looks for others, so of any two at least one sees its rival. A socket stops answering when
 * its process dies, however it dies, so the lock cannot be left stuck.
 */
export async function lockFolder(folder: string): Promise<FolderLock | null> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const name = `lock-${randomBytes(8).toString("hex")}.sock`;
    const lock = await claim(join(folder, name));
    if (!(await hasRival(folder, name))) return lock;
    await lock.release();
    // Two that start together may both step back; a random pause lets one through.
    await sleep(randomInt(10, 150));
  }
  return null;
}

async function claim(path: string): Promise<FolderLock> {
  const server = createServer((probe) => probe.destroy()).unref();
  // Between bind and listen a socket looks dead, so it gets its real name only once it answers.
  await once(server.listen(`${path}~`), "listening");
  await rename(`${path}~`, path);
  return {
    async release() {
      await rm(path, { force: true });
      server.close();
    },
  };
}

async function hasRival(folder: string, ownName: string): Promise<boolean> {
  for (const name of await readdir(folder)) {
    if (name === ownName || !CLAIM_NAME.test(name)) continue;
    if (await isAlive(join(folder, name))) return true;
    await rm(join(folder, name), { force: true });
  }
  return false;
}

function isAlive(path: string): Promise<boolean> {
  return new Promise((resolve) => {
    const probe = connect(path, () => {
      probe.destroy();
      resolve(true);
    });
    probe.on("error", ({ code }: NodeJS.ErrnoException) =>
      resolve(code !== "ECONNREFUSED" && code !== "ENOENT"),
    );
  });
}
