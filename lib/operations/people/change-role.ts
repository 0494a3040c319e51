import { eq } from "drizzle-orm";
import { people } from "@/db/schema/people";
import { parse } from "@/lib/contract/parse";
import { type PersonAnswer, RoleInput } from "@/lib/contract/people";
import type { Context } from "../context";
import { recordAct } from "../ledger/record-act";
import { changePeopleAsAdmin, requireUncappedAdmin } from "./change";
import { endLinksMadeBy } from "./links";
import { personDetails, presentPerson, readPerson, requireNotLastAdmin } from "./rows";

export async function changeRole(context: Context, id: string, input: unknown): Promise<PersonAnswer> {
  requireUncappedAdmin(context.actor);
  const { role } = parse(RoleInput, input);
  return changePeopleAsAdmin(context, async (tx) => {
    const person = await readPerson(tx, id);
    if (role !== person.role) {
      await requireNotLastAdmin(tx, person);
      await tx.update(people).set({ role, updatedAt: new Date() }).where(eq(people.id, person.id));
      await endLinksMadeBy(tx, person.id);
      const details = { ...personDetails(person), from: person.role, to: role };
      await recordAct(tx, context.actor.id, { storeId: null, action: "change_role", details });
    }
    return { person: presentPerson({ ...person, role }) };
  });
}
