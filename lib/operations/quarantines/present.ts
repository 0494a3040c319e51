import type { quarantines } from "@/db/schema/oversight";
import type { Author } from "@/lib/contract/fields";
import type { Quarantine } from "@/lib/contract/quarantines";

export function presentQuarantine(
  row: typeof quarantines.$inferSelect,
  author: Author,
  { id, name, kind }: Author,
): Quarantine {
  return {
    id: row.id,
    author_id: author.id,
    author,
    since: row.since?.toISOString() ?? null,
    reason: row.reason,
    created_by: { id, name, kind },
    created_at: row.createdAt.toISOString(),
  };
}
