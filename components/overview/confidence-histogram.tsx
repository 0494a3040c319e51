import type { ReactNode } from "react";
import { memoriesPath } from "@/components/shell/paths";
import { formatFraction, plural } from "@/components/ui/format";
import type { Insights } from "@/lib/contract/census";
import { Columns } from "./columns";
import { binConfidences } from "./confidence-bins";

type Props = { store: string; histogram: Insights["histogram"]; floor: number | null };

/** The floor need not be the saved one: the bars take their colours from whichever is given. */
export function ConfidenceHistogram({ store, histogram, floor }: Props): ReactNode {
  const columns = binConfidences(histogram, floor).map(({ from, below, count, held }) => ({
    count,
    held,
    label: `${plural(count, "memory", "memories")} from ${formatFraction(from)} to ${below === null ? "1.00" : `under ${formatFraction(below)}`}`,
    href: memoriesPath(store, { view: "eligible", confidence_from: from, confidence_below: below }),
  }));
  return (
    <Columns columns={columns} ticks={["0.00", "0.25", "0.50", "0.75", "1.00"]}>
      {floor !== null && (
        <div
          className="pointer-events-none absolute -top-1.5 bottom-0 border-l border-ink"
          style={{ left: `${100 * floor}%` }}
        >
          <span
            className="absolute bottom-full rounded-sm bg-ink px-1.5 py-px font-medium whitespace-nowrap text-surface"
            style={{ translate: `${-100 * floor}%` }}
          >
            Floor {formatFraction(floor)}
          </span>
        </div>
      )}
    </Columns>
  );
}
