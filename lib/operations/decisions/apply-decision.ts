import { v7 as uuid } from "uuid";
import type { Queryable } from "@/db/connect";
import type { Decided } from "@/lib/contract/decisions";
import { CredenceError } from "@/lib/contract/errors";
import type { Actor } from "@/lib/domain/roles";
import { transitionFault } from "@/lib/domain/transitions";
import { type Governed, requireUnquarantined } from "../access";
import { type DecisionEntry, presentEntry } from "../ledger/entry";
import type { Draft } from "../lines/draft";
import { checkEvidence } from "../memories/evidence";
import { presentOrVeil } from "../memories/present";
import { noSuchMemory } from "../memories/record";
import { challengeSuspends } from "./challenge-cap";
import type { Wanted } from "./decide";
import { staleRevision } from "./stale-revision";

export type Deciding = { tx: Queryable; actor: Actor; store: Governed; draft: Draft; now: Date };

/** Checks one decision and puts it into the draft. A refusal is thrown, and has changed nothing. */
export async function applyDecision(deciding: Deciding, wanted: Wanted): Promise<Decided> {
  const { tx, actor, store, draft, now } = deciding;
  const { action, evidence = [] } = wanted;
  if (action === "challenge") requireUnquarantined(store, actor, "challenge");
  const memory = draft.find(wanted.memory_id);
  if (!memory) throw noSuchMemory();
  const line = draft.lineOf(memory);
  if (wanted.revision !== undefined && wanted.revision !== memory.revision)
    throw staleRevision(memory, line, deciding);

  const earlier = line.decisions.filter(({ memoryId }) => memoryId === memory.id);
  const named = earlier.find(({ id }) => id === wanted.decision_id);
  if (wanted.decision_id !== undefined && !named) {
    throw new CredenceError("not_found", "`decision_id` names no decision on this memory.", {
      field: "decision_id",
    });
  }
  const fault = transitionFault(action, memory, earlier, named);
  if (fault) throw new CredenceError("invalid_transition", fault);
  await checkEvidence(tx, store.id, actor, evidence);

  const decision: DecisionEntry = {
    id: uuid(),
    storeId: store.id,
    memoryId: memory.id,
    action,
    actorId: actor.id,
    actorName: actor.name,
    actorKind: actor.kind,
    createdAt: now,
    reason: wanted.reason ?? null,
    evidence: evidence.length > 0 ? evidence : null,
    confidence: wanted.confidence ?? null,
    tier: wanted.tier ?? null,
    decisionId: named?.id ?? null,
    suspends:
      action === "challenge" ? evidence.length > 0 && (await challengeSuspends(deciding, memory)) : null,
    details: action === "revert" ? { action: named?.action } : null,
  };
  draft.decide(memory, decision);
  return { decision: presentEntry(decision, false), memory: presentOrVeil(memory, deciding) };
}
