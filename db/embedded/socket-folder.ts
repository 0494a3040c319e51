import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A socket's path may have 103 bytes on macOS, and Node cuts a longer one short. 30 are for its name. */
const LONGEST_FOLDER_BYTES = 73;

export type SocketFolder = { path: string; remove(): void };

/** A path to `folder` that is short enough for sockets: itself, or else a private symlink to it. */
export function socketFolderFor(folder: string): SocketFolder {
  if (Buffer.byteLength(folder) <= LONGEST_FOLDER_BYTES) return { path: folder, remove() {} };
  const tmpdirIsShort = Buffer.byteLength(join(tmpdir(), "credence-XXXXXX", "data")) <= LONGEST_FOLDER_BYTES;
  const parent = mkdtempSync(join(tmpdirIsShort ? tmpdir() : "/tmp", "credence-"));
  const path = join(parent, "data");
  symlinkSync(folder, path);
  return { path, remove: () => rmSync(parent, { recursive: true, force: true }) };
}
