import { CredenceError } from "@/lib/contract/errors";
import { parse } from "@/lib/contract/parse";
import { SignInInput } from "@/lib/contract/people";
import type { Actor } from "@/lib/domain/roles";
import type { Cookie, SessionOptions, SessionStore } from "./better-auth";
import { createRateLimit } from "./rate-limit";

export type Sessions = {
  /** Null when nobody is signed in. */
  actorFor(cookieHeader: string | null | undefined): Promise<Actor | null>;
  /** `client` is the caller's address. Both of these return the cookies to set. */
  signIn(input: unknown, client: string): Promise<Cookie[]>;
  signOut(cookieHeader: string): Promise<Cookie[]>;
};

// An email allows more than an address does, so that one stranger cannot lock its owner out.
const FAILURES_A_MINUTE = { client: 10, email: 30 };
const TOO_MANY = "There have been too many failed sign-ins.";

export function createSessions(options: SessionOptions): Sessions {
  const failures = createRateLimit();
  let loaded: Promise<SessionStore> | undefined;

  /** Loaded at first use, so that a server that only agents call never pays for it. */
  function store(): Promise<SessionStore> {
    loaded ??= import("./better-auth").then(({ createSessionStore }) => createSessionStore(options));
    return loaded;
  }

  return {
    async actorFor(cookieHeader) {
      const person = cookieHeader && (await (await store()).person(cookieHeader));
      if (!person) return null;
      const { id, name, role } = person;
      return { id, name, role, kind: "person", store: null, subject: null, confidenceCap: null };
    },

    async signIn(input, client) {
      const { email, password } = parse(SignInInput, input);
      // Counted first and refunded on success, so that guesses sent at once are limited too.
      await failures.spend(client, FAILURES_A_MINUTE.client, TOO_MANY);
      await failures.spend(email, FAILURES_A_MINUTE.email, TOO_MANY);
      const cookies = await (await store()).open(email, password);
      if (!cookies) {
        throw new CredenceError("unauthenticated", "The email or the password is wrong. Check both.");
      }
      await Promise.all([failures.refund(client), failures.refund(email)]);
      return cookies;
    },

    async signOut(cookieHeader) {
      return (await store()).close(cookieHeader);
    },
  };
}
