import clsx from "clsx";
import type { ReactNode } from "react";
import { formatFraction } from "@/components/ui/format";
import { Card } from "@/components/ui/layout";
import { Empty } from "@/components/ui/states";
import { Table } from "@/components/ui/table";
import { type Band, MIN_REVIEWS } from "@/lib/domain/calibration";
import { keptOf, likelyShare, percent } from "./shares";

const TICKS = [0, 0.25, 0.5, 0.75, 1];

type Props = { bands: Band[]; floor: number | null };

const at = (fraction: number): string => `${fraction * 100}%`;
const nameOf = ({ from, to }: Band): string => `${from.toFixed(1)} to ${to.toFixed(1)}`;

export function CalibrationPlot({ bands, floor }: Props): ReactNode {
  return (
    <Card title="Claimed confidence against share kept" flush>
      {bands.length === 0 ? (
        <Empty title="No reviewed claims yet">
          Each memory that claims a confidence is counted here once a steward admits, rejects or assesses it.
        </Empty>
      ) : (
        <>
          <figure className="grid gap-2 px-4 pb-3 text-xs text-muted">
            <Plot bands={bands} floor={floor} />
            <figcaption>
              A dot under the diagonal claims more than stewards kept. Its bar is the likely range, and a
              hollow dot has fewer than {MIN_REVIEWS} reviews.
            </figcaption>
          </figure>
          <Table
            label="Reviews by claimed confidence"
            head={["Claimed", "Kept", "Share", "Likely range"].map((name) => (
              <th key={name} className="not-first:text-right">
                {name}
              </th>
            ))}
          >
            {bands.toReversed().map((band) => (
              <tr key={band.from} className="tabular-nums *:not-first:text-right sm:whitespace-nowrap">
                <td className="whitespace-nowrap">{nameOf(band)}</td>
                <td>{keptOf(band)}</td>
                <td>{percent(band.kept / band.reviewed)}</td>
                <td className="text-muted">{likelyShare(band)}</td>
              </tr>
            ))}
          </Table>
        </>
      )}
    </Card>
  );
}

/** Boxes rather than one drawing, so that labels keep their size at any width. */
function Plot({ bands, floor }: Props): ReactNode {
  return (
    <div
      role="img"
      aria-label="A plot of the share kept against claimed confidence. The table after it has its figures."
      className="pt-6 pr-3 pl-10"
    >
      <div className="relative mb-6 h-48 tabular-nums">
        {TICKS.map((tick) => (
          <div key={tick}>
            <div className="absolute inset-x-0 border-t" style={{ bottom: at(tick) }}>
              <span className="absolute right-full mr-2 -translate-y-1/2">{percent(tick)}</span>
            </div>
            <span className="absolute top-full mt-1.5 -translate-x-1/2" style={{ left: at(tick) }}>
              {tick.toFixed(2)}
            </span>
          </div>
        ))}
        <svg aria-hidden className="absolute size-full stroke-muted">
          <line x1="0" y1="100%" x2="100%" y2="0" strokeDasharray="3 4" />
        </svg>
        {floor !== null && (
          <div className="absolute inset-y-0 border-l border-held" style={{ left: at(floor) }}>
            <span className="absolute bottom-full mb-2 -translate-x-1/2 whitespace-nowrap text-warn">
              floor {formatFraction(floor)}
            </span>
          </div>
        )}
        {bands.map((band) => (
          <div
            key={band.from}
            title={`${nameOf(band)}: ${keptOf(band)} kept`}
            className="absolute inset-y-0"
            style={{ left: at(band.mean_claim) }}
          >
            <div
              className="absolute w-1 -translate-x-1/2 rounded-full bg-accent/35"
              style={{ bottom: at(band.low), height: at(band.high - band.low) }}
            />
            <div
              className={clsx(
                "absolute size-3 -translate-x-1/2 translate-y-1/2 rounded-full border-2 border-accent",
                band.reviewed < MIN_REVIEWS ? "bg-surface" : "bg-accent",
              )}
              style={{ bottom: at(band.kept / band.reviewed) }}
            />
          </div>
        ))}
      </div>
      <p className="text-center">Claimed confidence</p>
    </div>
  );
}
