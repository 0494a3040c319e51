/** A `learned` memory goes to the archive if it is no more important than this, and unused for this long. */
export const SWEEP = { maxImportance: 0.4, idleDays: 30 } as const;
