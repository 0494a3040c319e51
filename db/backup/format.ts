import { z } from "zod";

// A backup is gzipped JSON Lines: a header, each table's heading and rows, and a trailer. See docs/backups.md.

export const FORMAT = "credence-backup";
export const FORMAT_VERSION = 1;

export const Header = z.object({
  format: z.literal(FORMAT),
  version: z.int(),
  release: z.string(),
  created_at: z.string(),
  migrations: z.array(z.int()).min(1),
});
export type Header = z.infer<typeof Header>;

/** `sequences` has the last number that each numbered column gave out, which may be that of a deleted row. */
export const Heading = z.object({
  table: z.string(),
  columns: z.array(z.string()),
  sequences: z.record(z.string(), z.string()),
});
export type Heading = z.infer<typeof Heading>;

/** `sha256` is of every byte before the trailer. */
export const Trailer = z.object({ rows: z.record(z.string(), z.int()), sha256: z.string() });
export type Trailer = z.infer<typeof Trailer>;

export type Summary = Pick<Header, "release" | "created_at"> & Pick<Trailer, "rows">;

const FAULTS = {
  foreign:
    'is not a Credence backup; name a file that "credence backup" wrote, or use "credence import" for an export',
  cut: "is cut off; copy it again, or use another backup",
  damaged: "is damaged; copy it again, or use another backup",
  newer: "was made by a newer release of Credence; upgrade Credence to restore it",
};

/** A fault of the file. The message is a sentence that lacks its subject, the file's name. */
export class BadBackup extends Error {
  constructor(readonly fault: keyof typeof FAULTS) {
    super(`${FAULTS[fault]}.`);
  }
}
