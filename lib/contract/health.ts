import { z } from "zod";
import { Matching } from "./recall";

export const Health = z.object({ status: z.literal("ok"), version: z.string(), matching: Matching });
export type Health = z.infer<typeof Health>;
