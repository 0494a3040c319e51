import { eq } from "drizzle-orm";
import { keys } from "@/db/schema/authors";
import { requirePermission } from "../access";
import type { Context } from "../context";
import { recordAct } from "../ledger/record-act";
import { endLinksMadeBy } from "../people/links";
import { changeKey, keyDetails } from "./rows";

/** The key's author stays, so what it wrote keeps its name. */
export async function revokeKey({ db, actor }: Context, id: string): Promise<void> {
  requirePermission(actor, "administer");
  await changeKey(db, id, async (tx, key) => {
    await tx.delete(keys).where(eq(keys.id, key.id));
    await endLinksMadeBy(tx, key.id);
    await recordAct(tx, actor.id, { storeId: key.storeId, action: "revoke_key", details: keyDetails(key) });
  });
}
