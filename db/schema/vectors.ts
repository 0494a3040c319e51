import { bigint, customType, foreignKey, index, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { memories } from "./memories";
import { scopes } from "./stores";

const bytes = customType<{ data: Uint8Array }>({ dataType: () => "bytea" });

/** What each memory means to a model. A memory whose text the model refused has no row. */
export const vectors = pgTable(
  "vectors",
  {
    scopeId: bigint("scope_id", { mode: "number" }).notNull(),
    model: text("model").notNull(),
    seq: bigint("seq", { mode: "number" }).notNull(),
    vector: bytes("vector").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.scopeId, table.model, table.seq] }),
    // Without it, erasing a memory would read every vector of its scope.
    index("vectors_by_memory").on(table.scopeId, table.seq),
    foreignKey({
      name: "vectors_memory",
      columns: [table.scopeId, table.seq],
      foreignColumns: [memories.scopeId, memories.seq],
    }).onDelete("cascade"),
  ],
);

/** How far a model has got through a scope, whose memories it reads in the order of their `seq`. */
export const vectorProgress = pgTable(
  "vector_progress",
  {
    scopeId: bigint("scope_id", { mode: "number" })
      .notNull()
      .references(() => scopes.id, { onDelete: "cascade" }),
    model: text("model").notNull(),
    /** Moved by the transaction that inserts the vectors, so that an index can catch up by it. */
    throughSeq: bigint("through_seq", { mode: "number" }).notNull(),
    /** The last version of the scope in which no memory was waiting; 0 if there has been none. */
    scopeVersion: bigint("scope_version", { mode: "number" }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.scopeId, table.model] })],
);
