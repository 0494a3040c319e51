import type { rules } from "@/db/schema/oversight";
import type { Author } from "@/lib/contract/fields";
import type { Rule } from "@/lib/contract/rules";

export function presentRule(
  row: Omit<typeof rules.$inferSelect, "afterSeq">,
  { id, name, kind }: Author,
): Rule {
  return {
    id: row.id,
    prefix: row.prefix,
    tag: row.tag,
    class: row.class,
    apply_to_existing: row.applyToExisting,
    created_by: { id, name, kind },
    created_at: row.createdAt.toISOString(),
  };
}
