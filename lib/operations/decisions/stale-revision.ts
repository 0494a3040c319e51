import { CredenceError } from "@/lib/contract/errors";
import type { DecisionAction } from "@/lib/domain/vocabulary";
import type { Line } from "../lines/load";
import type { MemoryRecord } from "../memories/record";

const DID: Record<DecisionAction | "correct", string> = {
  admit: "admitted it",
  reject: "rejected it",
  assess: "assessed it",
  stamp: "stamped it as knowledge",
  move: "moved it to another tier",
  challenge: "challenged it",
  refute: "refuted a challenge to it",
  revert: "took back a decision on it",
  correct: "corrected it",
};

/** Says who last changed the memory, and how. */
export function staleRevision(memory: MemoryRecord, { decisions, versions }: Line): CredenceError {
  const changes = [
    ...versions
      .filter(({ supersedes }) => supersedes === memory.id)
      .map((version) => ({
        action: "correct" as const,
        actor: { id: version.authorId, name: version.authorName, kind: version.authorKind },
        at: version.createdAt,
      })),
    ...decisions
      .filter(({ memoryId }) => memoryId === memory.id)
      .map((decision) => ({
        action: decision.action,
        actor: { id: decision.actorId, name: decision.actorName, kind: decision.actorKind },
        at: decision.createdAt,
      })),
  ];
  const last = changes.sort((a, b) => a.at.getTime() - b.at.getTime()).at(-1);
  const cause = last ? `${last.actor.name} ${DID[last.action]}` : `it is at revision ${memory.revision}`;
  return new CredenceError(
    "stale_revision",
    `This memory is not as you saw it: ${cause}. Look at it again before you decide.`,
    {
      revision: memory.revision,
      action: last?.action ?? null,
      actor: last?.actor ?? null,
      at: last?.at.toISOString() ?? null,
    },
  );
}
