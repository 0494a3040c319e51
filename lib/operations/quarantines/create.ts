import { and, eq, isNull } from "drizzle-orm";
import { v7 as uuid } from "uuid";
import { authors } from "@/db/schema/authors";
import { quarantines } from "@/db/schema/oversight";
import { CredenceError } from "@/lib/contract/errors";
import { parse } from "@/lib/contract/parse";
import { type Quarantined, QuarantineInput } from "@/lib/contract/quarantines";
import { openStore } from "../access";
import { changeStore } from "../change";
import type { Context } from "../context";
import { isId } from "../is-id";
import { recordAct } from "../ledger/record-act";
import { rederiveWhere } from "../lines/rederive";
import { affectedBy, impactOf } from "./impact";
import { presentQuarantine } from "./present";

export async function quarantineAuthor(
  context: Context,
  storeName: string,
  input: unknown,
): Promise<Quarantined> {
  const { db, actor } = context;
  const { id: storeId } = await openStore(context, storeName, "govern");
  const { author_id: authorId, since = null, reason = null, dry_run: dryRun } = parse(QuarantineInput, input);
  const [author] = isId(authorId) ? await db.select().from(authors).where(eq(authors.id, authorId)) : [];
  if (!author) {
    throw new CredenceError("not_found", "`author_id` names no author. Use the `author.id` of a memory.", {
      field: "author_id",
    });
  }

  const row = { id: uuid(), storeId, authorId, since, reason, createdBy: actor.id, createdAt: new Date() };
  const asked = presentQuarantine(row, author, actor);
  const quarantine = dryRun
    ? { ...asked, id: null }
    : await changeStore(db, storeName, "exclusive", async (tx, store) => {
        // A second one just like it would make lifting the first seem to do nothing.
        const [same] = await tx
          .select()
          .from(quarantines)
          .innerJoin(authors, eq(authors.id, quarantines.createdBy))
          .where(
            and(
              eq(quarantines.storeId, store.id),
              eq(quarantines.authorId, authorId),
              since ? eq(quarantines.since, since) : isNull(quarantines.since),
            ),
          );
        if (same) return presentQuarantine(same.quarantines, author, same.authors);

        await tx.insert(quarantines).values({ ...row, storeId: store.id });
        await rederiveWhere(tx, storeName, affectedBy(row));
        const details = { quarantine_id: row.id, author_id: authorId, name: author.name, since: asked.since };
        await recordAct(tx, actor.id, { storeId: store.id, action: "quarantine", details });
        return asked;
      });
  await context.recallLog.flush();
  return { quarantine, impact: await impactOf(db, storeId, row) };
}
