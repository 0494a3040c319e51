import type { ReactNode } from "react";

type Props = { label: string; value: number; max: number; text: string; role?: "meter" | "progressbar" };

export function Meter({ label, value, max, text, role = "meter" }: Props): ReactNode {
  const range = {
    role,
    "aria-label": label,
    "aria-valuenow": value,
    "aria-valuemax": max,
    "aria-valuetext": text,
  };
  return (
    <div className="grid gap-1.5">
      <div className="flex justify-between gap-2 text-xs">
        <span className="text-muted">{label}</span>
        <span className="tabular-nums">{text}</span>
      </div>
      <div {...range} className="h-1.5 overflow-hidden rounded-full bg-hover">
        <div className="h-full rounded-full bg-solid" style={{ width: `${(100 * value) / (max || 1)}%` }} />
      </div>
    </div>
  );
}
