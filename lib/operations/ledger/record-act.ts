import { v7 as uuid } from "uuid";
import type { Queryable } from "@/db/connect";
import { ledger } from "@/db/schema/ledger";
import type { Act } from "@/lib/domain/vocabulary";

type ActRecord = {
  /** Null for an act that concerns every store. */
  storeId: number | null;
  action: Act;
  /** Never a body or a subject's name, because erasure does not look here. */
  details: Record<string, unknown>;
  memoryId?: string;
  erasedIds?: string[];
};

/** Call it in the transaction that does the act. */
export async function recordAct(tx: Queryable, actorId: string, act: ActRecord): Promise<void> {
  await tx.insert(ledger).values({ id: uuid(), actorId, createdAt: new Date(), ...act });
}
