import Link from "next/link";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { useStore } from "@/components/shell/current-store";
import { storePath } from "@/components/shell/paths";
import { useMay } from "@/components/shell/session";
import { Button } from "@/components/ui/button";
import { formatFraction, plural } from "@/components/ui/format";
import { ErrorNotice } from "@/components/ui/notice";
import { updateStoreAction } from "@/lib/actions/stores";
import type { Calibration } from "@/lib/contract/calibration";
import { MIN_REVIEWS, TARGET_SHARE } from "@/lib/domain/calibration";
import { useAction } from "@/lib/queries/use-action";
import { keptOf, likelyShare, percent } from "./shares";

type Props = { calibration: Calibration };

export function FloorAdvice({ calibration }: Props): ReactNode {
  const { name } = useStore();
  const governs = useMay("govern");
  const { suggested_floor: floor, floor_finding: finding, floor_sample: sample } = calibration;
  const applying = useAction(
    () => updateStoreAction(name, { confidence_floor: floor }),
    () => toast("Floor set"),
  );
  if (floor === null) {
    const reviewed = plural(sample.reviewed, "reviewed claim");
    return (
      <p>
        {finding === "too_few"
          ? `None from ${reviewed}: a suggestion needs at least ${MIN_REVIEWS}.`
          : `None: ${reviewed} show no floor above which at least ${percent(TARGET_SHARE)} would be kept.`}
      </p>
    );
  }
  const leftOut = calibration.authors.some((author) => author.finding === "overconfident");
  const current = calibration.confidence_floor;
  const shown = formatFraction(floor);
  return (
    <>
      <p className="-mt-1 text-xl font-semibold tabular-nums">{shown}</p>
      <p>
        Stewards kept {keptOf(sample)} reviewed claims at or above it (likely {likelyShare(sample)})
        {leftOut && ", overconfident authors aside"}. {floor === current && "This is the floor now."}
        {floor !== current &&
          (floor > (current ?? 0)
            ? "Memories below it would be withheld at once."
            : `The floor is ${current === null ? "off" : formatFraction(current)} now; all that clears the new one would be served.`)}
      </p>
      {floor !== current && (
        <div className="flex flex-wrap items-center gap-3">
          {governs && (
            <Button size="small" disabled={applying.isPending} onClick={() => applying.mutate()}>
              Set the floor to {shown}
            </Button>
          )}
          <Link href={storePath(name, "settings", { floor: shown })} className="link text-xs text-muted">
            See what would change
          </Link>
        </div>
      )}
      <ErrorNotice error={applying.error} />
    </>
  );
}
