import { and, eq } from "drizzle-orm";
import { memories } from "@/db/schema/memories";
import { scopes } from "@/db/schema/stores";
import { type Erased, EraseSubjectQuery } from "@/lib/contract/erasure";
import { parse } from "@/lib/contract/parse";
import { forbidden, requireStoreAccess, requireUnquarantined, subjectFor } from "../access";
import { changeStore } from "../change";
import type { Context } from "../context";
import { recordAct } from "../ledger/record-act";
import { blankDecisions } from "./blank-decisions";

/** All or nothing. Everything of the subject hangs on its scope, and goes with that one row. */
export async function eraseSubject(
  { db, actor, indexes }: Context,
  storeName: string,
  input: unknown,
): Promise<Erased> {
  requireStoreAccess(actor, storeName, "write");
  if (actor.confidenceCap !== null)
    throw forbidden("A key with a confidence cap never erases a subject. Ask a steward.");
  const { subject } = parse(EraseSubjectQuery, input);
  subjectFor(actor, subject);

  const gone = await changeStore(db, storeName, "shared", async (tx, store) => {
    requireUnquarantined(store, actor, "erase");
    const [scope] = await tx
      .select({ id: scopes.id })
      .from(scopes)
      .where(and(eq(scopes.storeId, store.id), eq(scopes.subject, subject)))
      .for("update");
    if (!scope) return null;

    const deleted = await tx
      .delete(memories)
      .where(eq(memories.scopeId, scope.id))
      .returning({ id: memories.id });
    const erasedIds = deleted.map(({ id }) => id);
    await blankDecisions(tx, erasedIds);
    await tx.delete(scopes).where(eq(scopes.id, scope.id));
    const details = { erased: erasedIds.length };
    await recordAct(tx, actor.id, { storeId: store.id, action: "erase_subject", erasedIds, details });
    return { scopeId: scope.id, ...details };
  });
  if (gone) indexes.drop(gone.scopeId);
  return { erased: gone?.erased ?? 0 };
}
