import { z } from "zod";
import { Count, optional } from "./fields";

export const SweepInput = z.strictObject({ dry_run: optional(z.boolean()) });
export type SweepInput = z.input<typeof SweepInput>;

export const Swept = z.object({
  moved: Count.describe("The memories that went to the archive, or that would in a dry run."),
  dry_run: z.boolean(),
  examples: z
    .array(z.object({ id: z.string(), excerpt: z.string() }))
    .describe("In a dry run, the five that were written first, each with the start of its body."),
});
export type Swept = z.infer<typeof Swept>;
