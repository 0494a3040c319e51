import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

function findRoot(folder: string): string {
  const isRoot = existsSync(join(folder, "package.json")) || dirname(folder) === folder;
  return isRoot ? folder : findRoot(dirname(folder));
}

/** Searched for, because this code runs both from its source and from a bundle at another depth. */
export const packageRoot: string = findRoot(dirname(fileURLToPath(import.meta.url)));
