import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useCallback, useSyncExternalStore } from "react";
import { DECISION_KEY, type Ruling } from "@/components/memory/use-decisions";
import type { Memory, MemoryList } from "@/lib/contract/memories";
import { type Queue, queueQuery } from "@/lib/queries/reads";

export type QueueState = { data: MemoryList | undefined; error: Error | null; refetch: () => unknown };

/**
 * A queue without the items whose decision is on its way, so that the list and its badges move at once and
 * together. An item whose decision fails is back as soon as it does.
 */
export function useQueue(store: string, queue: Queue): QueueState {
  const { data, error, refetch } = useQuery(queueQuery(store, queue));
  const decided = useDecided();
  if (!data) return { data, error, refetch };
  const rows = data.rows.filter((row) => !decided.has(asSeen(row)));
  return { data: { ...data, rows, total: data.total - (data.rows.length - rows.length) }, error, refetch };
}

function asSeen({ id, revision }: Memory): string {
  return `${id}@${revision}`;
}

/** Not `useMutationState`, which reports a tick late: fast keys would meet an item that they had decided. */
function useDecided(): Set<string> {
  const cache = useQueryClient().getMutationCache();
  const subscribe = useCallback((notify: () => void) => cache.subscribe(notify), [cache]);
  const read = (): string =>
    cache
      .findAll({ mutationKey: DECISION_KEY })
      .filter(({ state }) => state.status === "pending" || state.status === "success")
      .map(({ state }) => asSeen((state.variables as Ruling).memory))
      .join(" ");
  return new Set(useSyncExternalStore(subscribe, read, () => "").split(" "));
}
