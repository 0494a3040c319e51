import { formatCount } from "@/components/ui/format";
import type { Tally } from "@/lib/domain/calibration";

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function keptOf({ kept, not_kept }: Pick<Tally, "kept" | "not_kept">): string {
  return `${formatCount(kept)} of ${formatCount(kept + not_kept)}`;
}

export function likelyShare({ low, high }: Tally): string {
  return `${percent(low)} to ${percent(high)}`;
}
