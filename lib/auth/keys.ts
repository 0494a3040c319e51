import { timingSafeEqual } from "node:crypto";
import { sql } from "drizzle-orm";
import type { Database } from "@/db/connect";
import { authors, keys } from "@/db/schema/authors";
import { stores } from "@/db/schema/stores";
import { hashSecret } from "@/db/secrets";
import { statement, value } from "@/db/statement";
import { CredenceError } from "@/lib/contract/errors";
import { type Actor, ADMIN_KEY_AUTHOR } from "@/lib/domain/roles";
import { createRateLimit } from "./rate-limit";

const ADMIN: Actor = { ...ADMIN_KEY_AUTHOR, role: "admin", store: null, subject: null, confidenceCap: null };

const selectKey = statement(
  {
    id: keys.id,
    name: authors.name,
    kind: authors.kind,
    role: keys.role,
    store: stores.name,
    subject: keys.subject,
    confidenceCap: keys.confidenceCap,
    perMinute: keys.requestsPerMinute,
  },
  (columns) => sql`
    select ${columns} from ${keys}
    join ${authors} on ${authors.id} = ${keys.id}
    left join ${stores} on ${stores.id} = ${keys.storeId}
    where ${keys.secretHash} = ${value("hash")}`,
);

export type KeyCheck = (secret: string) => Promise<Actor>;

/** Nothing is cached, so a revoked key or a new cap takes hold at once, in every process. */
export function createKeyCheck(db: Database, adminKey: string): KeyCheck {
  const adminHash = Buffer.from(hashSecret(adminKey));
  const rate = createRateLimit();

  return async (secret) => {
    const hash = hashSecret(secret);
    if (timingSafeEqual(Buffer.from(hash), adminHash)) return ADMIN;
    const [key] = await selectKey(db, { hash });
    if (!key) {
      throw new CredenceError(
        "unauthenticated",
        "This key is unknown or has been revoked. Check it, or ask an admin for a new one.",
      );
    }
    const { perMinute, ...actor } = key;
    if (perMinute !== null) {
      await rate.spend(key.id, perMinute, `This key has used its limit of ${perMinute} a minute.`);
    }
    return actor;
  };
}
