import { eq } from "drizzle-orm";
import { people } from "@/db/schema/people";
import { requirePermission } from "../access";
import type { Context } from "../context";
import { recordAct } from "../ledger/record-act";
import { changePeopleAsAdmin } from "./change";
import { endLinksMadeBy } from "./links";
import { personDetails, readPerson, requireNotLastAdmin } from "./rows";

/** Their sessions and password go with the row. Their author stays, so their decisions keep a name. */
export async function removePerson(context: Context, id: string): Promise<void> {
  requirePermission(context.actor, "administer");
  await changePeopleAsAdmin(context, async (tx) => {
    const person = await readPerson(tx, id);
    await requireNotLastAdmin(tx, person);
    await tx.delete(people).where(eq(people.id, person.id));
    await endLinksMadeBy(tx, person.id);
    await recordAct(tx, context.actor.id, {
      storeId: null,
      action: "remove_person",
      details: personDetails(person),
    });
  });
}
