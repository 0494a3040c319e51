import { and, asc, eq, gt, isNotNull, sql } from "drizzle-orm";
import { memories } from "@/db/schema/memories";
import { scopes } from "@/db/schema/stores";
import { type Page, Subject } from "@/lib/contract/fields";
import { type SubjectSummary, SubjectsQuery } from "@/lib/contract/memories";
import { parse } from "@/lib/contract/parse";
import { openStore } from "../access";
import type { Context } from "../context";
import { readCursor, toPage } from "../paging";

const ITS_MEMORIES = sql`from ${memories} m where m.scope_id = scopes.id`;

// ICU is not in every database, and the embedded one folds ASCII alone, so the usual spellings are all tried.
function spellings(part: string): string[] {
  const lower = part.toLowerCase();
  return [
    ...new Set([
      part,
      lower,
      part.toUpperCase(),
      lower.replace(/(?<!\p{L})\p{L}/gu, (first) => first.toUpperCase()),
    ]),
  ];
}

export async function listSubjects(
  context: Context,
  storeName: string,
  input: unknown,
): Promise<Page<SubjectSummary>> {
  const store = await openStore(context, storeName, "inspect");
  const { q, limit, cursor } = parse(SubjectsQuery, input);
  const after = readCursor(cursor, Subject);
  const hasPart = spellings(q ?? "").map((part) => sql`strpos(lower(${scopes.subject}), lower(${part})) > 0`);

  const rows = await context.db
    .select({
      subject: sql<string>`${scopes.subject}`,
      memories: sql`(select count(*) ${ITS_MEMORIES})`.mapWith(Number),
      lastWrittenAt: sql`(select m.created_at ${ITS_MEMORIES} order by m.seq desc limit 1)`.mapWith(
        memories.createdAt,
      ),
    })
    .from(scopes)
    .where(
      and(
        eq(scopes.storeId, store.id),
        after === undefined ? isNotNull(scopes.subject) : gt(scopes.subject, after),
        q ? sql`(${sql.join(hasPart, sql` or `)})` : undefined,
        sql`exists (select ${ITS_MEMORIES} offset 0)`,
      ),
    )
    .orderBy(asc(scopes.subject))
    .limit(limit + 1);
  return toPage(
    rows,
    limit,
    ({ subject }) => subject,
    ({ lastWrittenAt, ...summary }) => ({ ...summary, last_written_at: lastWrittenAt.toISOString() }),
  );
}
