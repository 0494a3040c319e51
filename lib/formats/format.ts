import type { Line } from "./lines";

export type Fields = Record<string, unknown>;

/** Why a row does not reach the gate. */
export type Fault = { outcome: "refused" | "skipped"; code: string; message: string };

/** `line` is where the row starts, and `size` is the length of its text. */
export type Row = { line: number; size: number } & ({ fields: Fields } | { fault: Fault });

export type Format = {
  /** `head` is the first few lines that are not blank; there is at least one. */
  recognises(head: readonly string[]): boolean;
  read(lines: AsyncIterable<Line>): AsyncIterable<Row>;
};

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
