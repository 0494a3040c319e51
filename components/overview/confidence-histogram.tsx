import { Slider } from "radix-ui";
import type { ReactNode } from "react";
import { memoriesPath } from "@/components/shell/paths";
import { countMemories, formatFraction } from "@/components/ui/format";
import type { Insights } from "@/lib/contract/census";
import { Columns } from "./columns";
import { binConfidences } from "./confidence-bins";

type Props = {
  store: string;
  histogram: Insights["histogram"];
  floor: number | null;
  /** Makes the whole plot a slider for the floor, in place of the links to each column's rows. */
  onMove?: (floor: number) => void;
};

/** The floor need not be the saved one: the bars take their colours from whichever is given. */
export function ConfidenceHistogram({ store, histogram, floor, onMove }: Props): ReactNode {
  const columns = binConfidences(histogram, floor).map(({ from, below, count, held }) => ({
    count,
    held,
    label: `${countMemories(count)} from ${formatFraction(from)} to ${below === null ? "1.00" : `under ${formatFraction(below)}`}`,
    href: onMove
      ? undefined
      : memoriesPath(store, { view: "eligible", confidence_from: from, confidence_below: below }),
  }));
  return (
    <Columns columns={columns} ticks={["0.00", "0.25", "0.50", "0.75", "1.00"]}>
      {onMove ? (
        <Slider.Root
          max={1}
          step={0.01}
          value={[floor ?? 0]}
          onValueChange={([moved = 0]) => onMove(moved)}
          className="absolute inset-x-0 -top-1.5 bottom-0 flex cursor-ew-resize touch-none select-none *:inset-y-0"
        >
          <Slider.Thumb
            aria-label="Floor"
            aria-valuetext={floor === null ? "No floor" : formatFraction(floor)}
            className="group relative block h-full w-px bg-ink outline-none"
          >
            <Flag floor={floor} />
            <span className="absolute top-1/2 h-7 w-3 -translate-1/2 rounded-full border-2 border-ink bg-surface outline-offset-2 outline-accent group-focus-visible:outline-2" />
          </Slider.Thumb>
        </Slider.Root>
      ) : (
        floor !== null && (
          <div
            className="pointer-events-none absolute -top-1.5 bottom-0 border-l border-ink"
            style={{ left: `${100 * floor}%` }}
          >
            <Flag floor={floor} />
          </div>
        )
      )}
    </Columns>
  );
}

function Flag({ floor }: { floor: number | null }): ReactNode {
  return (
    <span
      className="absolute bottom-full rounded-sm bg-ink px-1.5 py-px font-medium whitespace-nowrap text-surface"
      style={{ translate: `${-100 * (floor ?? 0)}%` }}
    >
      {floor === null ? "No floor" : `Floor ${formatFraction(floor)}`}
    </span>
  );
}
