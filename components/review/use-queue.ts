import { useMutationState, useQuery } from "@tanstack/react-query";
import { DECISION_KEY, type Ruling } from "@/components/memory/use-decisions";
import type { MemoryList } from "@/lib/contract/memories";
import { type Queue, queueQuery } from "@/lib/queries/reads";

export type QueueState = { data: MemoryList | undefined; error: Error | null; refetch: () => unknown };

/**
 * A queue without the items whose decision is on its way, so that the list and its badges move at once and
 * together. An item whose decision fails is back as soon as it does.
 */
export function useQueue(store: string, queue: Queue): QueueState {
  const { data, error, refetch } = useQuery(queueQuery(store, queue));
  const sent = useMutationState({
    filters: { mutationKey: DECISION_KEY, predicate: ({ state }) => state.status !== "error" },
    select: ({ state }) => (state.variables as Ruling | undefined)?.memory,
  });
  if (!data) return { data, error, refetch };
  const rows = data.rows.filter(
    (row) => !sent.some((seen) => seen?.id === row.id && seen.revision === row.revision),
  );
  return { data: { ...data, rows, total: data.total - (data.rows.length - rows.length) }, error, refetch };
}
