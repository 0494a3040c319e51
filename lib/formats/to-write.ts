import { Memory } from "@/lib/contract/memories";
import { readTime } from "@/lib/contract/time";
import { WriteInput } from "@/lib/contract/writes";
import { readClaim } from "@/lib/domain/floor";
import type { Bucket } from "@/lib/domain/vocabulary";
import { type Fault, type Fields, isFields } from "./format";

export type Fallbacks = {
  subject?: string | undefined;
  bucket?: Bucket | undefined;
  confidence?: number | undefined;
};

const WRITE_FIELDS = new Set(Object.keys(WriteInput.shape));

const PLACES = new Map<string, string>([
  ...[...WRITE_FIELDS].map((name): [string, string] => [loosely(name), name]),
  ...Object.entries({ memory: "body", text: "body", content: "body", user: "subject", userid: "subject" }),
]);

const RETIRED = ["rejected", "superseded", "quarantined", "deleted", "paused", "archived"];

function loosely(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

/** A row as a write for the gate, which does all the validating. */
export function toWrite(row: Fields, fallbacks: Fallbacks): { write: Fields } | { fault: Fault } {
  const retired = retiredAs(row);
  if (retired) {
    const message = `The row is marked as ${retired}, and an import brings no such memory back.`;
    return { fault: { outcome: "skipped", code: retired, message } };
  }

  const write = placeFields(isOwnMemory(row) ? asFirstWritten(row) : row);
  write.bucket ??= fallbacks.bucket;
  if (write.bucket !== "system") write.subject ??= fallbacks.subject;
  // A `_confidence` of null is malformed, not absent, and is for the floor to judge.
  if (write._confidence === undefined) write.confidence ??= fallbacks.confidence;
  write.observed_at ??= "unknown";
  // Converters from tables quote every number; an importance is read as a confidence is.
  const importance = readClaim(write.importance);
  if (importance.kind === "given") write.importance = importance.value;
  return { write };
}

/** A file is believed when it says that a row is withheld, and never when it says more for one. */
function retiredAs(row: Fields): string | undefined {
  const marks = Object.entries(row).flatMap(([name, value]) => {
    const field = loosely(name);
    if (field === "supersededby") return value ? "superseded" : [];
    return ["status", "state", "withheld"].includes(field) ? value : [];
  });
  return RETIRED.find((word) => marks.some((mark) => typeof mark === "string" && loosely(mark) === word));
}

function isOwnMemory(row: Fields): boolean {
  return Array.isArray(row.withheld) && "revision" in row;
}

/** A memory as the API gives it, without what its store worked out, or the id of a version left behind. */
function asFirstWritten(memory: Fields): Fields {
  const isWritten = (name: string): boolean =>
    name !== "supersedes" && (WRITE_FIELDS.has(name) || !Object.hasOwn(Memory.shape, name));
  return Object.fromEntries(
    Object.entries(memory).filter(([name, value]) => value !== null && isWritten(name)),
  );
}

/** A field's exact name comes before its other spellings, and what finds no place goes to `metadata`. */
function placeFields(row: Fields): Fields {
  const entries = Object.entries(row);
  const write = Object.fromEntries(entries.filter(([name]) => WRITE_FIELDS.has(name)));
  const unplaced: [string, unknown][] = [];
  for (const [name, value] of entries) {
    if (WRITE_FIELDS.has(name)) continue;
    const place = PLACES.get(loosely(name));
    if (place && write[place] == null) write[place] = value;
    else unplaced.push([name, value]);
  }
  write.observed_at ??= unplaced.find(isCreationTime)?.[1];

  const metadata = write.metadata ?? {};
  if (unplaced.length > 0 && isFields(metadata))
    write.metadata = { ...Object.fromEntries(unplaced), ...metadata };
  return write;
}

function isCreationTime([name, value]: [string, unknown]): boolean {
  return loosely(name) === "createdat" && typeof value === "string" && readTime(value) !== null;
}
