import type { ReactNode } from "react";
import type { Calibration } from "@/lib/contract/calibration";

type Props = { calibration: Calibration };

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
