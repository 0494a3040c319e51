import type { Logger } from "pino";
import type { Database } from "@/db/connect";
import type { Actor } from "@/lib/domain/roles";
import type { IndexCache } from "@/lib/recall/index-cache";

/** What a server process builds once, and every operation may use. */
export type Resources = { db: Database; indexes: IndexCache; log: Logger; publicUrl: string };

export type Context = Resources & { actor: Actor };
