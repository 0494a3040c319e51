import type { IncomingMessage } from "node:http";
import { CredenceError } from "@/lib/contract/errors";
import type { Actor } from "@/lib/domain/roles";
import { forbidden } from "@/lib/operations/access";
import type { Services } from "@/lib/services";

const BEARER = /^bearer +(.+)$/i;

export function bearerKey({ headers }: IncomingMessage): string | undefined {
  return BEARER.exec(headers.authorization ?? "")?.[1];
}

/** A key, or else the dashboard's cookie. A wrong key never falls back on the cookie. */
export async function authenticate(services: Services, incoming: IncomingMessage): Promise<Actor> {
  const key = bearerKey(incoming);
  if (key) return services.actorForKey(key);

  const person = await services.sessions.actorFor(incoming.headers.cookie);
  if (!person) {
    throw new CredenceError("unauthenticated", "Send a key as `Authorization: Bearer KEY`, or sign in.");
  }
  const onlyReads = incoming.method === "GET" || incoming.method === "HEAD";
  if (!onlyReads && !isFromDashboard(incoming, services.publicUrl)) {
    throw forbidden("A sign-in counts only on the dashboard's own pages. From anywhere else, send a key.");
  }
  return person;
}

/** A browser sends the cookie from any port of the same host, but names the page's origin truthfully. */
export function isFromDashboard({ headers: { origin, host } }: IncomingMessage, publicUrl: string): boolean {
  const own = new URL(publicUrl);
  return origin === own.origin || origin === `${own.protocol}//${host}`;
}
