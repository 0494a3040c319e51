import { z } from "zod";
import { Count, Subject } from "./fields";

/** Required even of a pinned key, so that a request that lost its parameter erases nothing. */
export const EraseSubjectQuery = z.strictObject({ subject: Subject });
export type EraseSubjectQuery = z.input<typeof EraseSubjectQuery>;

export const Erased = z.object({ erased: Count });
export type Erased = z.infer<typeof Erased>;
