import { headers } from "next/headers";
import type { Actor } from "@/lib/domain/roles";
import { type Services, sharedServices } from "@/lib/services";

/** For a page or a server action. Null when nobody is signed in. */
export async function currentContext(): Promise<(Services & { actor: Actor }) | null> {
  // The headers come first: asking for them keeps Next from rendering the page at build time.
  const cookie = (await headers()).get("cookie");
  const services = sharedServices();
  const actor = await services.sessions.actorFor(cookie);
  return actor && { ...services, actor };
}
