import { z } from "zod";
import { FINDINGS, FLOOR_FINDINGS } from "@/lib/domain/calibration";
import { Author, Count } from "./fields";

const Tally = z.object({
  reviewed: Count,
  kept: Count.describe("Admitted, or assessed at or above the floor."),
  not_kept: Count.describe("Rejected, or assessed below the floor."),
  low: z.number().describe("The low end of the 95% Wilson interval of the share kept."),
  high: z.number().describe("Its high end."),
});

const Bands = z
  .array(Tally.extend({ from: z.number(), to: z.number(), mean_claim: z.number() }))
  .describe("Each tenth of claimed confidence that has reviews. `to` is excluded, unless it is 1.");

export const AuthorCalibration = Tally.extend({
  author: Author,
  bands: Bands,
  unclaimed: Tally.describe("The reviewed memories that claimed no confidence."),
  finding: z.enum(FINDINGS),
  sample: Tally.extend({ from: z.number(), mean_claim: z.number().nullable() }).describe(
    "What the finding rests on: the reviewed claims of `from` or more.",
  ),
  suggested_cap: z.number().nullable().describe("For an overconfident key that has no cap as low."),
});
export type AuthorCalibration = z.infer<typeof AuthorCalibration>;

export const Calibration = z.object({
  confidence_floor: z.number().nullable(),
  method: z.string(),
  caveat: z.string(),
  suggested_floor: z.number().nullable(),
  floor_finding: z.enum(FLOOR_FINDINGS),
  floor_sample: Tally.describe(
    "The reviewed claims that clear the suggested floor, or all without one. Overconfident authors are left out.",
  ),
  bands: Bands,
  authors: z.array(AuthorCalibration).describe("Those with a reviewed memory, the most reviewed first."),
});
export type Calibration = z.infer<typeof Calibration>;
