import type { ExportFormat } from "@/lib/contract/exports";
import { Memory } from "@/lib/contract/memories";
import { BYTE_ORDER_MARK } from "@/lib/formats/lines";
import { guardCell } from "./csv-cell";

type Writer = { mediaType: string; head: string; row(memory: Memory): string };

const COLUMNS = Memory.keyof().options;

/** Also the separators of other regions, and the outer spaces that some readers trim. */
const NEEDS_QUOTES = /[",;\t\r\n]|^\s|\s$/;

export const WRITERS: Record<ExportFormat, Writer> = {
  jsonl: { mediaType: "application/x-ndjson", head: "", row: (memory) => `${JSON.stringify(memory)}\n` },
  csv: {
    mediaType: "text/csv",
    // Without the mark, Excel reads UTF-8 as the system's own encoding.
    head: BYTE_ORDER_MARK + csvRow(COLUMNS),
    row: (memory) => csvRow(COLUMNS.map((column) => memory[column])),
  },
};

function csvRow(values: readonly unknown[]): string {
  return `${values.map(csvCell).join(",")}\r\n`;
}

function csvCell(value: unknown): string {
  if (value === null) return "";
  const text = guardCell(typeof value === "string" ? value : JSON.stringify(value));
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
