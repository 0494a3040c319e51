import type { ReactNode } from "react";
import { formatFraction } from "@/components/ui/format";

export function Cap({ value }: { value: number | null }): ReactNode {
  if (value === null) return <span className="text-muted">None</span>;
  return <span className="tabular-nums">{formatFraction(value)}</span>;
}
