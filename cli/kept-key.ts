import { randomBytes } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { prepareDataFolder } from "@/db/embedded/data-folder";

const FILE_NAME = "admin-key";

export function readKeptKey(dataDir: string): string | undefined {
  const file = join(dataDir, FILE_NAME);
  if (!existsSync(file)) return undefined;
  const key = readFileSync(file, "utf8").trim();
  if (!/^[!-~]{32,}$/.test(key))
    throw new Error(`${file} does not hold a key; delete it and restart the server to get a new one.`);
  return key;
}

/** The admin key in the data folder, made on first use. */
export function ensureKeptKey(dataDir: string): string {
  const kept = readKeptKey(dataDir);
  if (kept) return kept;
  prepareDataFolder(dataDir);
  const draft = join(dataDir, `${FILE_NAME}.${randomBytes(8).toString("hex")}`);
  try {
    writeFileSync(draft, `credence_admin_${randomBytes(32).toString("base64url")}\n`, {
      mode: 0o600,
      flush: true,
    });
    // Unlike a rename, a link never replaces the key of a process that started at the same moment.
    linkSync(draft, join(dataDir, FILE_NAME));
  } catch (error) {
    if (!readKeptKey(dataDir)) throw error;
  } finally {
    rmSync(draft, { force: true });
  }
  return ensureKeptKey(dataDir);
}
