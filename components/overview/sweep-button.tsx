import type { ReactNode } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { countMemories, formatCount } from "@/components/ui/format";
import { sweepStoreAction } from "@/lib/actions/sweep";
import type { Swept } from "@/lib/contract/sweep";
import { useAction } from "@/lib/queries/use-action";

const showFailure = { onError: (error: Error) => toast.error(error.message) };

/** The dry run comes first, and the sweep only once the steward has seen it. */
export function SweepButton({ store }: { store: string }): ReactNode {
  const dryRun = useAction(() => sweepStoreAction(store, { dry_run: true }));
  return (
    <>
      <Button size="small" className="text-ink" onClick={() => dryRun.mutate(undefined, showFailure)}>
        {dryRun.isPending ? "Counting…" : "Preview a sweep"}
      </Button>
      {dryRun.data && <SweepDialog store={store} plan={dryRun.data} onClose={dryRun.reset} />}
    </>
  );
}

function SweepDialog({
  store,
  plan,
  onClose,
}: {
  store: string;
  plan: Swept;
  onClose: () => void;
}): ReactNode {
  const sweep = useAction(
    () => sweepStoreAction(store, {}),
    ({ moved }) => {
      toast(`Moved ${countMemories(moved)} to the archive`);
      onClose();
    },
  );
  const unlisted = plan.moved - plan.examples.length;
  return (
    <Dialog title="Sweep to the archive" onClose={onClose}>
      <div className="grid grid-cols-1 gap-4">
        {plan.moved === 0 ? (
          <p>There is nothing to move: no working memory is old, unused and unimportant enough.</p>
        ) : (
          <>
            <p>
              A sweep would move {countMemories(plan.moved)} to the archive. It deletes nothing, and a memory
              comes back if it is written again.
            </p>
            <ul className="divide-y rounded-lg border *:truncate *:px-3 *:py-2">
              {plan.examples.map(({ id, excerpt }) => (
                <li key={id}>{excerpt}</li>
              ))}
              {unlisted > 0 && <li className="text-muted">And {formatCount(unlisted)} more</li>}
            </ul>
          </>
        )}
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>{plan.moved > 0 ? "Cancel" : "Done"}</Button>
          {plan.moved > 0 && (
            <Button
              variant="primary"
              disabled={sweep.isPending}
              onClick={() => sweep.mutate(undefined, showFailure)}
            >
              Move {countMemories(plan.moved)}
            </Button>
          )}
        </div>
      </div>
    </Dialog>
  );
}
