import { z } from "zod";
import { Count, optional } from "./fields";
import { StoreName } from "./stores";

export const VerifyQuery = z.strictObject({
  store: optional(StoreName).describe("By default, every store."),
});

const Value = z.union([z.string(), z.number(), z.boolean()]).nullable();

export const Verified = z.object({
  checked: Count,
  difference_count: Count,
  differences: z
    .array(
      z.object({
        store: z.string(),
        memory_id: z.string(),
        field: z.string(),
        stored: Value,
        derived: Value,
      }),
    )
    .describe("The first 1,000."),
});
export type Verified = z.infer<typeof Verified>;
