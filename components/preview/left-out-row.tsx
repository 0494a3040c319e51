import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { ConfidenceBar } from "@/components/memory/confidence-bar";
import { summarise } from "@/components/memory/summary";
import type { Ruling } from "@/components/memory/use-decisions";
import { useOpenMemory } from "@/components/memory/use-open-memory";
import { useMay } from "@/components/shell/session";
import { Button } from "@/components/ui/button";
import { formatFraction } from "@/components/ui/format";
import type { LeftOut } from "@/lib/contract/recall";
import { clearsFloor } from "@/lib/domain/floor";
import { useExplained, WhyRanked } from "./why-ranked";

const LONGEST_FOLDED = 400;

/** The one decision that would have it served, if there is one. */
function remedyFor(
  { reason, memory }: LeftOut,
  floor: number | null,
): { label: string; input: Ruling["input"] } | null {
  const needed = floor !== null && !clearsFloor(memory._confidence, floor) ? floor : undefined;
  if (reason === "candidate") {
    const label = needed === undefined ? "Admit" : `Admit at ${formatFraction(needed)}`;
    return { label, input: { action: "admit", confidence: needed } };
  }
  if (reason !== "below_floor" || needed === undefined) return null;
  return { label: `Elevate to ${formatFraction(needed)}`, input: { action: "assess", confidence: needed } };
}

type Props = { match: LeftOut; floor: number | null; onDecide: (ruling: Ruling) => void };

export function LeftOutRow({ match, floor, onDecide }: Props): ReactNode {
  const { memory, reason } = match;
  const [, openMemory] = useOpenMemory();
  const [open, toggle] = useExplained(memory.id);
  const decides = useMay("govern");
  const remedy = decides ? remedyFor(match, floor) : null;
  const text = open ? memory.body : summarise(memory.body, LONGEST_FOLDED);
  const successor = reason === "superseded" ? memory.superseded_by : null;

  function action(): { label: string; run: () => void } {
    if (successor) return { label: "Open the later version", run: () => openMemory(successor) };
    if (!remedy) return { label: "Open", run: () => openMemory(memory.id) };
    // Nothing is served on the strength of an excerpt.
    if (text !== memory.body) return { label: "Read it whole", run: toggle };
    return { label: remedy.label, run: () => onDecide({ memory, input: remedy.input }) };
  }
  const { label, run } = action();

  return (
    <li className="px-3 py-1.5">
      <div className="flex items-start justify-end gap-x-3 max-sm:flex-wrap">
        <button
          type="button"
          aria-expanded={open}
          className="group verbatim relative min-w-0 flex-1 rounded-sm py-1 pl-5 text-left max-sm:basis-full"
          onClick={toggle}
        >
          <ChevronRight className="absolute top-1.75 left-0 size-3.5 text-muted group-aria-expanded:rotate-90" />
          {text}
        </button>
        <div className="flex items-center gap-3">
          {reason === "below_floor" && memory.assessed && (
            <span className="text-xs text-muted">Set by a steward</span>
          )}
          <ConfidenceBar value={memory._confidence} floor={floor} />
          {/* The second click of a double one would land on a decision that was not there for the first. */}
          <Button size="small" onClick={(event) => event.detail > 1 || run()}>
            {label}
          </Button>
        </div>
      </div>
      {open && <WhyRanked parts={match} memory={memory} floor={floor} />}
    </li>
  );
}
