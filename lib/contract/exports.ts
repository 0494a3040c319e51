import { z } from "zod";
import { optional, Subject } from "./fields";

export const EXPORT_FORMATS = ["jsonl", "csv"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const ExportQuery = z.strictObject({
  format: z.enum(EXPORT_FORMATS).default("jsonl"),
  subject: optional(Subject).describe("Only this subject's memories, and no system claims."),
});
