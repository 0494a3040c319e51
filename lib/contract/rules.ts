import { z } from "zod";
import { CLASSES } from "@/lib/domain/vocabulary";
import { Author, Count, optional, pageOf, prose, Timestamp, text } from "./fields";
import { LIMITS } from "./limits";

/** Knowledge takes a steward's word on the memory itself. */
export const RuleClass = z.enum(CLASSES).exclude(["knowledge"]);
export type RuleClass = z.infer<typeof RuleClass>;

export const RuleInput = z
  .strictObject({
    prefix: optional(prose(LIMITS.reason)).describe(
      "How the body starts, case-sensitively. Leading white space counts in neither.",
    ),
    tag: optional(text(LIMITS.name)).describe("A whole tag, in place of `prefix`."),
    class: RuleClass,
    apply_to_existing: optional(z.boolean()).describe("Also stamps the unstamped memories that fit now."),
    dry_run: optional(z.boolean()),
  })
  .refine(({ prefix, tag }) => (prefix === undefined) !== (tag === undefined), {
    path: ["prefix"],
    error: "or `tag` must be given, and not both",
  });
export type RuleInput = z.input<typeof RuleInput>;

export const Rule = z
  .object({
    id: z.string(),
    prefix: z.string().nullable(),
    tag: z.string().nullable(),
    class: RuleClass,
    apply_to_existing: z.boolean(),
    created_by: Author,
    created_at: Timestamp,
  })
  .meta({ id: "Rule" });
export type Rule = z.infer<typeof Rule>;
export const RuleList = pageOf(Rule);

export const RuleMade = z.object({
  rule: z.object({ ...Rule.shape, id: z.string().nullable().describe("Null in a dry run.") }),
  stamped: Count.describe("The memories that got the class, or would: 0 without `apply_to_existing`."),
  matching: Count.describe("The unstamped memories that fit, withheld ones too."),
  examples: z.array(z.string()).describe("How the newest five of those begin."),
});
export type RuleMade = z.infer<typeof RuleMade>;
