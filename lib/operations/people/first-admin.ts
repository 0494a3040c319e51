import { eq } from "drizzle-orm";
import { v7 as uuid } from "uuid";
import type { Queryable } from "@/db/connect";
import { invitations, people } from "@/db/schema/people";
import { hashSecret, makeSecret } from "@/db/secrets";
import type { Resources } from "../context";

const LINK_LIFE_MS = 7 * 24 * 60 * 60 * 1000;

/** Whether some person is an admin. Admin keys do not count, as they cannot open the dashboard. */
export async function hasAdmin({ db }: { db: Queryable }): Promise<boolean> {
  return (await db.$count(people, eq(people.role, "admin"))) > 0;
}

/** Null once there is an admin. Earlier links stay good until then, as another process may have printed one. */
export async function firstAdminLink({ db, publicUrl }: Resources): Promise<string | null> {
  if (await hasAdmin({ db })) return null;
  const token = makeSecret();
  await db.insert(invitations).values({
    id: uuid(),
    tokenHash: hashSecret(token),
    purpose: "first_admin",
    role: "admin",
    expiresAt: new Date(Date.now() + LINK_LIFE_MS),
  });
  return `${publicUrl}/join/${token}`;
}
