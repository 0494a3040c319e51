import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const steps: (() => Promise<void>)[] = [];

/** Has the step run when the benchmarks end, however they end. The result runs it sooner, and only once. */
export function atEnd(step: () => unknown): () => Promise<void> {
  let done: Promise<unknown> | undefined;
  const once = async (): Promise<void> => {
    done ??= Promise.resolve().then(step);
    await done;
  };
  steps.push(once);
  return once;
}

export async function cleanUp(): Promise<void> {
  for (const step of steps.toReversed()) await step().catch(console.error);
}

export function tempFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "credence-bench-"));
  atEnd(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
