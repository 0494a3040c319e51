import { eq } from "drizzle-orm";
import type { Queryable } from "@/db/connect";
import { people } from "@/db/schema/people";
import type { Resources } from "../context";
import { issueLink } from "./links";

/** Whether some person is an admin. Admin keys do not count, as they cannot open the dashboard. */
export async function hasAdmin({ db }: { db: Queryable }): Promise<boolean> {
  return (await db.$count(people, eq(people.role, "admin"))) > 0;
}

/** Null once there is an admin. Earlier links stay good until then, as another process may have printed one. */
export async function firstAdminLink({ db, publicUrl }: Resources): Promise<string | null> {
  if (await hasAdmin({ db })) return null;
  return (await issueLink(db, publicUrl, { purpose: "first_admin", role: "admin" })).link;
}
