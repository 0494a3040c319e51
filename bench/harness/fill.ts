import type postgres from "postgres";
import { LIMITS } from "@/lib/contract/limits";
import type { Written, WrittenBatch } from "@/lib/contract/writes";
import type { Client } from "./client";
import { Corpus } from "./corpus";
import type { BenchDatabase } from "./postgres";

export type Filling = { store: string; subjects: number; perSubject: number; seed?: number };

/** About this many memories go through the API. Subjects beyond them are copies. */
const WRITTEN = 5000;

export function subjectName(index: number): string {
  return `customer-${index}`;
}

/** Writes through the API in batches, and throws at a refusal. */
export async function writeAll(client: Client, store: string, writes: readonly object[]): Promise<Written[]> {
  const written: Written[] = [];
  for (let at = 0; at < writes.length; at += LIMITS.batch) {
    const memories = writes.slice(at, at + LIMITS.batch);
    const { results } = await client.post<WrittenBatch>(`/v1/stores/${store}/memories/batch`, { memories });
    for (const result of results) {
      if ("error" in result) throw new Error(`A write was refused: ${result.error.message}`);
      written.push(result);
    }
  }
  return written;
}

/** Creates a store with a floor of 0.5 that holds, and fills it. The embedded database gets no copies. */
export async function fillStore(
  server: Client & { database: BenchDatabase | null },
  { store, subjects, perSubject, seed }: Filling,
): Promise<void> {
  await server.post("/v1/stores", { name: store, confidence_floor: 0.5, on_below_floor: "hold" });
  const originals = server.database ? Math.min(subjects, Math.ceil(WRITTEN / perSubject)) : subjects;
  const corpus = new Corpus(seed);
  const writes = Array.from({ length: originals * perSubject }, (_, at) =>
    corpus.write(subjectName(at % originals)),
  );
  await writeAll(server, store, writes);
  if (!server.database) return;
  if (originals < subjects) await copySubjects(server.database.sql, store, originals, subjects);
  await settle(server.database);
}

/** Does now what autovacuum would do in the middle of a measurement. */
export async function settle({ sql }: BenchDatabase): Promise<void> {
  await sql`vacuum (analyze)`;
}

/**
 * A copy differs from its original in id, place and scope alone, so it is what writing it would have made.
 * The subjects' rows are interleaved on disk, as they are in a store that many users write to.
 */
async function copySubjects(sql: postgres.Sql, store: string, originals: number, all: number): Promise<void> {
  const columns = await sql<{ name: string }[]>`
    select attname as name from pg_attribute
    where attrelid = 'memories'::regclass and attnum > 0 and not attisdropped and attgenerated = ''
      and attname not in ('id', 'seq', 'scope_id')`;
  const kept = sql(columns.map(({ name }) => name));
  const names = Array.from({ length: all - originals }, (_, at) => ({
    copy: subjectName(originals + at),
    original: subjectName(at % originals),
  }));
  await sql`
    with pairs as materialized (
      select nextval(pg_get_serial_sequence('scopes', 'id')) as copy_id, names.copy, scopes.*
      from json_to_recordset(${JSON.stringify(names)}::text::json) names (copy text, original text)
      join scopes on subject = original and store_id = (select id from stores where name = ${store})
    ), new_scopes as (
      insert into scopes (id, store_id, subject, version) select copy_id, store_id, copy, version from pairs
    )
    insert into memories (id, scope_id, ${kept})
    select (left(id::text, 19) || right(gen_random_uuid()::text, 17))::uuid, unnest(copy_ids), ${kept}
    from (
      select * from memories
      join (select id as scope_id, array_agg(copy_id) as copy_ids from pairs group by id) copies using (scope_id)
      order by seq
    ) originals`;
}
