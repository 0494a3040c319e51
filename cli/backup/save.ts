import { createReadStream, statSync } from "node:fs";
import { BadBackup, type Summary } from "@/db/backup/format";
import { readBackup } from "@/db/backup/read";
import { send } from "../client/api";
import { requireWritableFolder, saveDownload } from "../client/download";

export type Saved = Summary & { bytes: number };

/** The file gets its name only once it has been read back from the disk and found whole. */
export async function saveBackup(file: string, replace: boolean): Promise<Saved> {
  await requireWritableFolder(file);
  const existing = statSync(file, { throwIfNoEntry: false });
  if (file === "-" || (existing && !existing.isFile())) {
    throw new Error(`A backup goes to a file, and ${file} is not one; name one, such as credence.backup.gz.`);
  }
  if (existing && !replace) throw new Error(`${file} exists already; name another file, or add --force.`);

  let saved!: Saved;
  async function check(draft: string): Promise<void> {
    const { summary } = await readBackup(createReadStream(draft)).catch((error) => {
      if (!(error instanceof BadBackup)) throw error;
      throw new Error(
        error.fault === "newer"
          ? "The server is a newer release than this command, so no file was saved; use the server's own command."
          : "What arrived is not a whole backup, so no file was saved; check the server, and run it again.",
      );
    });
    saved = { bytes: statSync(draft).size, ...summary };
  }
  await saveDownload(await send("POST", "/v1/backup", {}), file, { what: "backup", replace, check });
  return saved;
}
