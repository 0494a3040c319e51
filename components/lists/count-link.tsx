import Link from "next/link";
import type { ReactNode } from "react";
import { memoriesPath } from "@/components/shell/paths";
import { formatCount } from "@/components/ui/format";
import type { UrlParameters } from "@/lib/queries/api";

type Props = { store: string; filters: UrlParameters; count: number };

/** A number of memories, which leads to them. */
export function CountLink({ store, filters, count }: Props): ReactNode {
  return (
    <Link href={memoriesPath(store, filters)} prefetch={false} className="link relative tabular-nums">
      {formatCount(count)}
    </Link>
  );
}
