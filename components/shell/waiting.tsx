import { Inbox } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { QUEUE_LABELS } from "@/components/review/queue-labels";
import { useQueues, useWaitingQueue } from "@/components/review/use-queue";
import { formatCount } from "@/components/ui/format";
import { Badge } from "@/components/ui/notice";
import { QUEUES } from "@/lib/queries/reads";
import { storePath } from "./paths";

/** Leads to what the badge counts, not to an empty queue. */
export function useReviewPath(store: string): string {
  const queue = useWaitingQueue(store);
  return storePath(store, "review", { queue: queue === "admissions" ? undefined : queue });
}

export function WaitingBadge({ store }: { store: string }): ReactNode {
  const queues = Object.values(useQueues(store));
  const loading = queues.some(({ data, error }) => !data && !error);
  const waiting = queues.reduce((sum, { data }) => sum + (data?.total ?? 0), 0);
  if (loading || waiting === 0) return null;
  return (
    <Badge tone="accent">
      <span className="tabular-nums">{formatCount(waiting)}</span>
      <span className="sr-only"> waiting</span>
    </Badge>
  );
}

/** Each queue with its own count, so that thousands below the floor cannot hide one challenge. */
export function QueueLinks({ store, onNavigate }: { store: string; onNavigate: () => void }): ReactNode {
  const queues = useQueues(store);
  return (
    <div className="mb-0.5 ml-[1.0625rem] grid grid-cols-1 border-l pl-2">
      {QUEUES.map((queue) => (
        <Link
          key={queue}
          href={storePath(store, "review", { queue })}
          onClick={onNavigate}
          className="flex h-7 items-center justify-between rounded-md pr-4 pl-2.5 text-muted -outline-offset-2 hover:bg-hover hover:text-ink"
        >
          {QUEUE_LABELS[queue]}{" "}
          <span className="text-xs tabular-nums">
            {queues[queue].data?.total ? formatCount(queues[queue].data.total) : ""}
          </span>
        </Link>
      ))}
    </div>
  );
}

/** For a phone, where the sidebar is behind a menu. */
export function ReviewShortcut({ store }: { store: string }): ReactNode {
  const href = useReviewPath(store);
  return (
    <Link
      href={href}
      className="ml-auto flex h-7 shrink-0 items-center gap-1.5 rounded-md px-1.5 text-muted hover:bg-hover md:hidden"
    >
      <Inbox className="size-4" strokeWidth={1.75} />
      <span className="sr-only">Review</span> <WaitingBadge store={store} />
    </Link>
  );
}
