/** Controls (C0, DEL and C1), line separators, and the marks that reorder the text around them. */
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

export type Cell = string | number | null;

/** Stored text is anyone's, so what would drive a terminal is spelt out as an escape. */
function printable(text: string): string {
  return text.replace(UNPRINTABLE, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function printableLines(text: string): string {
  return text.split("\n").map(printable).join("\n");
}

/** Prints the answer under `--json`, and otherwise its description for people. */
export function show(options: { json?: boolean }, answer: object, description: string): void {
  // The escapes are JSON's own, so the value that a program reads is unchanged.
  console.log(printableLines(options.json ? JSON.stringify(answer, null, 2) : description));
}

export function warn(message: string): void {
  console.error(printable(message));
}

export function table(headings: string[], rows: Cell[][]): string {
  const lines = [headings, ...rows].map((row) => row.map((cell) => printable(String(cell ?? "-"))));
  const widths = headings.map((_, at) => Math.max(...lines.map((cells) => cells[at]?.length ?? 0)));
  const align = (cells: string[]): string => cells.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join("  ");
  return lines.map((cells) => align(cells).trimEnd()).join("\n");
}
