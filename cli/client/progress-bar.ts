import type { ImportProgress } from "@/lib/contract/imports";

export type ProgressBar = { update(progress: ImportProgress): void; stop(): void };

/** Drawn on stderr, and only if that is a terminal. It follows what the server has read, not what was sent. */
export async function startProgressBar(size: number | undefined): Promise<ProgressBar> {
  const { SingleBar, Presets } = (await import("cli-progress")).default;
  const format = size ? "{bar} {percentage}%  {lines} lines  {duration_formatted}" : "{lines} lines";
  // Left to itself, the bar turns line wrapping off, and a Ctrl-C would leave it so.
  const bar = new SingleBar({ format, clearOnComplete: true, linewrap: true }, Presets.shades_classic);
  bar.start(size ?? Number.MAX_SAFE_INTEGER, 0, { lines: 0 });
  return {
    update: ({ bytes, lines }) => bar.update(bytes, { lines: lines.toLocaleString("en") }),
    stop: () => bar.stop(),
  };
}
