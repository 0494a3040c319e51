import { and, eq, gt } from "drizzle-orm";
import { memories } from "@/db/schema/memories";
import type { StoreRow } from "@/db/schema/stores";
import { ExportQuery } from "@/lib/contract/exports";
import type { Memory } from "@/lib/contract/memories";
import { parse } from "@/lib/contract/parse";
import { exportFileName } from "@/lib/formats/export/file-name";
import { WRITERS } from "@/lib/formats/export/writers";
import { noSuchStore, openStore, readStore, subjectFor } from "../access";
import type { Context } from "../context";
import { presentMemory } from "../memories/present";
import { RECORD } from "../memories/record";
import { inScope } from "../memories/views";

export const EXPORT_PAGE = 250;

/** Each chunk is read when it is asked for, and nothing is held in between. */
export type ExportFile = { name: string; mediaType: string; chunks: AsyncIterable<string> };

type Page = { rows: Memory[]; next: number | undefined };

export async function exportMemories(
  context: Context,
  storeName: string,
  input: unknown,
): Promise<ExportFile> {
  const store = await openStore(context, storeName, "govern");
  const { format, subject: named } = parse(ExportQuery, input);
  const subject = subjectFor(context.actor, named);
  const { mediaType, head, row } = WRITERS[format];
  // Read before the answer starts, so that an early failure has its ordinary status.
  let page = await readPage(context, store, subject, 0);

  async function* chunks(): AsyncGenerator<string> {
    yield head + page.rows.map(row).join("");
    // It runs on to the newest row: stopping at the start's would lose a correction made meanwhile.
    while (page.next !== undefined) {
      page = await readPage(context, store, subject, page.next);
      yield page.rows.map(row).join("");
    }
  }

  return { name: exportFileName(store.name, subject, format, new Date()), mediaType, chunks: chunks() };
}

async function readPage(
  { db, actor }: Context,
  { id, name }: StoreRow,
  subject: string | undefined,
  after: number,
): Promise<Page> {
  const reach = subject === undefined ? eq(memories.storeId, id) : inScope(id, subject);
  const records = await db
    .select(RECORD)
    .from(memories)
    .where(and(reach, gt(memories.seq, after)))
    .orderBy(memories.seq)
    .limit(EXPORT_PAGE);
  // Read after the rows, as a store that was deleted would else look like the end of the file.
  const store = await readStore(db, name);
  if (store.id !== id) throw noSuchStore(name);
  const now = new Date();
  return {
    rows: records.map((record) => presentMemory(record, { actor, store, now })),
    next: records[EXPORT_PAGE - 1]?.seq,
  };
}
