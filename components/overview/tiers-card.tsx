import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { memoriesPath } from "@/components/shell/paths";
import { useMay } from "@/components/shell/session";
import { formatCount, formatFraction } from "@/components/ui/format";
import { Card } from "@/components/ui/layout";
import { Block, Loaded } from "@/components/ui/states";
import { Term } from "@/components/ui/term";
import { SWEEP } from "@/lib/domain/sweep";
import { insightsQuery } from "@/lib/queries/reads";
import { SweepButton } from "./sweep-button";

const SHOWN = [
  { tier: "working", label: "Working", hint: "In every search", fill: "bg-solid/85" },
  { tier: "archival", label: "Archival", hint: "Only on request", fill: "bg-edge" },
] as const;

export function TiersCard({ store }: { store: string }): ReactNode {
  const insights = useQuery(insightsQuery(store));
  const governs = useMay("govern");
  return (
    <Card title="Tiers" aside={governs && <SweepButton store={store} />}>
      <Loaded query={insights} placeholder={<Block className="h-16" />}>
        {({ by_tier: counts }) => (
          <>
            <div className="grid grid-cols-2 gap-3">
              {SHOWN.map(({ tier, label, hint, fill }) => (
                <div key={tier}>
                  <Link
                    className="rounded-xs hover:text-accent"
                    href={memoriesPath(store, { view: "all", tier })}
                  >
                    <span className="text-lg font-semibold tabular-nums">{formatCount(counts[tier])}</span>{" "}
                    {label}
                  </Link>
                  <p className="flex items-center gap-1.5 text-xs text-muted">
                    <span className={`size-2 shrink-0 rounded-xs ${fill}`} />
                    {hint}
                  </p>
                </div>
              ))}
            </div>
            <div aria-hidden className="mt-3 flex h-2 overflow-hidden rounded-xs">
              {SHOWN.map(({ tier, fill }) => (
                <span key={tier} className={fill} style={{ flexGrow: counts[tier] }} />
              ))}
            </div>
          </>
        )}
      </Loaded>
      <p className="mt-3 text-xs text-muted">
        A daily sweep moves learned memories to the archival <Term name="tier" /> if they have an importance
        up to {formatFraction(SWEEP.maxImportance)} and have gone unused for {SWEEP.idleDays} days.
      </p>
    </Card>
  );
}
