import { eq } from "drizzle-orm";
import { stores } from "@/db/schema/stores";
import { requireStoreAccess } from "../access";
import { changeStore } from "../change";
import type { Context } from "../context";
import { recordAct } from "../ledger/record-act";

/** The store's memories, its ledger and the keys pinned to it go with it. */
export async function deleteStore({ db, actor }: Context, name: string): Promise<void> {
  requireStoreAccess(actor, name, "administer");
  await changeStore(db, name, "exclusive", async (tx, store) => {
    await tx.delete(stores).where(eq(stores.id, store.id));
    await recordAct(tx, actor.id, { storeId: null, action: "delete_store", details: { name } });
  });
}
