import type { Memory } from "@/lib/contract/memories";
import type { Previewed, ScoreParts } from "@/lib/contract/recall";

/** The closing line, which counts what was not attached, has no memory behind it. */
export type Line = { key: string; text: string; source?: { memory: Memory; parts: ScoreParts } };
export type ChangedLine = Line & { change: "added" | "removed" | "kept" };

export function noteLines({ note, rows, explanation }: Previewed): Line[] {
  return (note?.split("\n") ?? []).map((text, index) => {
    const memory = rows[index];
    const parts = explanation.attached.find(({ id }) => id === memory?.id);
    return memory && parts ? { key: memory.id, text, source: { memory, parts } } : { key: text, text };
  });
}

/** The supposed note in its own order, with each lost line after the kept one that it followed. */
export function noteDifference(real: Line[], supposed: Line[]): ChangedLine[] {
  const lines = supposed.map(
    (line): ChangedLine => ({ ...line, change: real.some(({ key }) => key === line.key) ? "kept" : "added" }),
  );
  let next = 0;
  for (const line of real) {
    const kept = lines.findIndex(({ key }) => key === line.key);
    if (kept >= 0) next = kept + 1;
    else lines.splice(next++, 0, { ...line, change: "removed" });
  }
  return [...lines.filter(({ source }) => source), ...lines.filter(({ source }) => !source)];
}
