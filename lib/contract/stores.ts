import { z } from "zod";
import { BELOW_FLOOR_POLICIES } from "@/lib/domain/floor";
import { Count, Fraction, optional, pageOf, Timestamp } from "./fields";

export const StoreName = z
  .string()
  .regex(
    /^[a-z0-9][a-z0-9_-]{0,62}$/,
    "must be 1 to 63 lower-case letters, digits, `-` or `_`, and start with a letter or digit",
  );

export const StoreSettings = z.strictObject({
  confidence_floor: Fraction.nullable().optional().describe("Null for no floor."),
  on_below_floor: optional(z.enum(BELOW_FLOOR_POLICIES)),
  max_entries: optional(z.int().min(1).max(100)),
  max_characters: optional(z.int().min(1).max(100_000)),
  max_system_entries: optional(z.int().min(0).max(100)),
  recall_log_days: optional(z.int().min(0).max(36_500)),
});
export type StoreSettings = z.input<typeof StoreSettings>;

export const StoreInput = StoreSettings.extend({ name: StoreName });
export type StoreInput = z.input<typeof StoreInput>;

export const Store = z
  .object({
    name: z.string(),
    confidence_floor: z.number().nullable(),
    on_below_floor: z.enum(BELOW_FLOOR_POLICIES),
    max_entries: Count,
    max_characters: Count,
    max_system_entries: Count,
    recall_log_days: Count,
    created_at: Timestamp,
  })
  .meta({ id: "Store" });
export type Store = z.infer<typeof Store>;

export const StoreAnswer = z.object({ store: Store });
export type StoreAnswer = z.infer<typeof StoreAnswer>;
export const StoreList = pageOf(Store);
