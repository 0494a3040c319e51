import { CredenceError } from "@/lib/contract/errors";

export type Fields = Record<string, unknown>;

/** Why a row does not reach the gate. */
export type Fault = { outcome: "refused" | "skipped"; code: string; message: string };

export type Place = {
  /** Where the row starts. */
  line: number;
  /** The length of its text. */
  size: number;
  /** The share of the file up to it, from a reader that takes in the whole file before its first row. */
  share?: number;
};

export type Row = Place & ({ fields: Fields } | { fault: Fault });

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function refusal(message: string, code = "invalid_input"): Fault {
  return { outcome: "refused", code, message };
}

export function badFile(message: string): CredenceError {
  return new CredenceError("invalid_input", message, { field: "file" });
}
