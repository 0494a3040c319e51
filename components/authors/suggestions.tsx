import Link from "next/link";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { useStore } from "@/components/shell/current-store";
import { storePath } from "@/components/shell/paths";
import { useMay } from "@/components/shell/session";
import { Button } from "@/components/ui/button";
import { formatFraction, plural } from "@/components/ui/format";
import { Card, Section } from "@/components/ui/layout";
import { ErrorNotice } from "@/components/ui/notice";
import { capKeyAction } from "@/lib/actions/keys";
import { updateStoreAction } from "@/lib/actions/stores";
import type { AuthorCalibration, Calibration } from "@/lib/contract/calibration";
import type { Store } from "@/lib/contract/stores";
import { MIN_REVIEWS, TARGET_SHARE } from "@/lib/domain/calibration";
import { clearsFloor } from "@/lib/domain/floor";
import { useAction } from "@/lib/queries/use-action";
import { keptOf, likelyShare, percent } from "./shares";

type Props = { calibration: Calibration };

export function Suggestions({ calibration }: Props): ReactNode {
  const overconfident = calibration.authors.filter(({ finding }) => finding === "overconfident");
  return (
    <Card title="Suggestions">
      <div className="grid grid-cols-1 gap-4">
        <Section title="Floor">
          <FloorAdvice calibration={calibration} />
          {overconfident.length > 0 && <p className="text-muted">Overconfident authors are not counted.</p>}
        </Section>
        <Section title="Caps">
          {overconfident.length === 0 && <p>None: no author with enough reviews is overconfident.</p>}
          {overconfident.map((record) => (
            <CapAdvice key={record.author.id} record={record} />
          ))}
        </Section>
        <Method calibration={calibration} />
      </div>
    </Card>
  );
}

export function Method({ calibration }: Props): ReactNode {
  return (
    <div className="grid gap-2 text-xs text-muted">
      <p>{calibration.caveat}</p>
      <details>
        <summary className="cursor-pointer">How this is worked out</summary>
        <p className="mt-1">Kept means admitted, or assessed at or above the floor. {calibration.method}</p>
      </details>
    </div>
  );
}

function FloorAdvice({ calibration }: Props): ReactNode {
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
  const current = calibration.confidence_floor;
  const shown = formatFraction(floor);
  return (
    <>
      <p>
        <strong className="font-semibold">{shown}</strong>. Stewards kept {keptOf(sample)} reviewed claims at
        or above it (likely {likelyShare(sample)}). {floor === current && "This is the floor now."}
        {floor !== current &&
          (floor > (current ?? 0)
            ? "Memories below it would be withheld at once."
            : `The floor is ${current === null ? "off" : formatFraction(current)} now; all that clears the new one would be served.`)}
      </p>
      {floor !== current && (
        <div className="flex flex-wrap items-center gap-3">
          {governs && (
            <Button disabled={applying.isPending} onClick={() => applying.mutate()}>
              Set the floor to {shown}
            </Button>
          )}
          <Link href={storePath(name, "settings", { floor: shown })} className="link text-muted">
            See what would change
          </Link>
        </div>
      )}
      <ErrorNotice error={applying.error} />
    </>
  );
}

function effectOf(cap: number, store: Store): string {
  if (store.confidence_floor === null) return "This store has no floor, so its writes would still be served.";
  if (clearsFloor(cap, store.confidence_floor)) return "Its writes could still clear the floor.";
  return `That is below the floor, so all its new writes here would be ${store.on_below_floor === "hold" ? "held for review" : "refused"}.`;
}

export function CapAdvice({ record }: { record: AuthorCalibration }): ReactNode {
  const { author, sample, finding, suggested_cap: cap } = record;
  const store = useStore();
  const governs = useMay("govern");
  const applying = useAction(
    () => capKeyAction(author.id, { confidence_cap: cap }),
    () => toast(`Capped ${author.name}`),
  );
  if (finding === "too_few") {
    return (
      <p>
        None from {plural(sample.reviewed, "reviewed claim")} of {formatFraction(sample.from)} or more: a
        suggestion needs at least {MIN_REVIEWS}.
      </p>
    );
  }
  return (
    <div className="grid grid-cols-1 justify-items-start gap-2 wrap-anywhere">
      <p>
        Stewards kept {keptOf(sample)} confident claims by{" "}
        <strong className="font-semibold">{author.name}</strong> (likely {likelyShare(sample)}). It claimed an
        average of {sample.mean_claim?.toFixed(2)}. {finding === "consistent" && "That calls for no cap."}
        {finding === "overconfident" && cap === null && "It is capped already, or has no key to cap."}
      </p>
      {cap !== null && (
        <p className="text-muted">
          A cap of {formatFraction(cap)} would apply to the key's new writes in every store.{" "}
          {effectOf(cap, store)}
        </p>
      )}
      {cap !== null && governs && (
        <Button
          aria-label={`Cap at ${formatFraction(cap)}: ${author.name}`}
          disabled={applying.isPending}
          onClick={() => applying.mutate()}
        >
          Cap at {formatFraction(cap)}
        </Button>
      )}
      <ErrorNotice error={applying.error} />
    </div>
  );
}
