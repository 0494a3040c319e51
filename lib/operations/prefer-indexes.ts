import { sql } from "drizzle-orm";
import { command } from "@/db/statement";

// Postgres keeps a statement's plan. One made while a table was tiny would scan all of it for each row of
// an import or a quarantine, until the next `analyze`.
export const preferIndexes = command(
  sql`select set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)`,
);
