import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * The size and time of each file, which a build records in order to tell later whether it is stale.
 * @param {string[]} files
 * @returns {Record<string, { size: number, modified: number } | null>}
 */
export function stampOf(files) {
  return Object.fromEntries(
    files.map((file) => {
      const stats = statSync(join(root, file), { throwIfNoEntry: false });
      return [file, stats ? { size: stats.size, modified: stats.mtimeMs } : null];
    }),
  );
}

/**
 * Whether the recorded stamp still describes `files` (by default, the files that it names).
 * @param {string} stampFile
 * @param {string[]} [files]
 * @returns {boolean}
 */
export function isFresh(stampFile, files) {
  try {
    const recorded = readFileSync(stampFile, "utf8");
    return recorded === JSON.stringify(stampOf(files ?? Object.keys(JSON.parse(recorded))));
  } catch {
    return false;
  }
}

/**
 * Several processes may build at once, and none may read half a file.
 * @param {string} file
 * @param {string | Uint8Array} contents
 */
export function writeAtomically(file, contents) {
  const draft = `${file}.${randomUUID()}`;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(draft, contents);
  renameSync(draft, file);
}
