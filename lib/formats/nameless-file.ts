import { randomUUID } from "node:crypto";
import { type FileHandle, open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A temporary file to append to and read. It has no name, so even a crash leaves no copy. */
export async function openNamelessFile(): Promise<FileHandle> {
  const path = join(tmpdir(), `credence-spool-${randomUUID()}`);
  const file = await open(path, "ax+", 0o600);
  try {
    await unlink(path);
    return file;
  } catch (error) {
    await file.close();
    throw error;
  }
}
