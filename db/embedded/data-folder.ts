import { chmodSync, mkdirSync } from "node:fs";
import { diskFull } from "./failure";

/** The folder's mode is all that guards the database's socket and the kept admin key. */
export function prepareDataFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    chmodSync(folder, 0o700);
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === "ENOSPC" || code === "EDQUOT") throw diskFull(folder);
    throw new Error(
      `${folder} cannot be the data folder (${code}); set CREDENCE_DATA_DIR to a folder of your own.`,
      { cause },
    );
  }
}
