import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export function makeTempFolder() {
  return mkdtempSync(join(tmpdir(), "credence-test-"));
}

export function removeFolder(folder: string) {
  rmSync(folder, { recursive: true, force: true });
}
