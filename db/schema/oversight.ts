import { bigint, integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { Refusal } from "@/lib/domain/floor";
import { instant } from "../columns";
import { authors } from "./authors";
import { stores } from "./stores";

/** A refusal stores no text, only this count. */
export const refusals = pgTable(
  "refusals",
  {
    storeId: integer("store_id")
      .notNull()
      .references(() => stores.id, { onDelete: "cascade" }),
    authorId: uuid("author_id")
      .notNull()
      .references(() => authors.id),
    code: text("code").$type<Refusal>().notNull(),
    count: bigint("count", { mode: "number" }).notNull(),
    lastAt: instant("last_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.storeId, table.authorId, table.code] })],
);
