import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "@/components/shell/current-store";
import { storePath } from "@/components/shell/paths";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/states";
import { QUEUE_LABELS } from "./queue-labels";
import { useWaitingQueue } from "./use-queue";

/** `total` is above 0 when the steward has outrun the next page. */
export function EmptyQueue({ title, total }: { title: string; total: number }): ReactNode {
  const { name } = useStore();
  const next = useWaitingQueue(name);
  if (total > 0) return <Empty title="Fetching the next ones…">They appear here in a moment.</Empty>;
  const action = next ? (
    <ButtonLink href={storePath(name, "review", { queue: next })}>Go on to {QUEUE_LABELS[next]}</ButtonLink>
  ) : (
    <ButtonLink href={storePath(name, "preview")}>Preview a note</ButtonLink>
  );
  return (
    <Empty icon={CircleCheck} title={title} action={action}>
      New arrivals appear here by themselves.
    </Empty>
  );
}
