import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { formatCount } from "@/components/ui/format";

/** `held` is the part of `count` that is drawn as below the floor. */
export type Column = { label: string; href?: string; count: number; held?: number };

type Props = { columns: Column[]; ticks: string[]; low?: boolean; children?: ReactNode };

/** A column chart whose columns link to their rows. `children` are laid over the plot. */
export function Columns({ columns, ticks, low, children }: Props): ReactNode {
  const tallest = Math.max(1, ...columns.map(({ count }) => count));
  return (
    <div
      className={clsx(
        "grid grid-cols-[auto_minmax(0,1fr)] gap-x-2 gap-y-1.5 text-xs text-muted tabular-nums",
        low ? "grid-rows-[6rem] pt-2" : "grid-rows-[9rem] pt-6",
      )}
    >
      <div aria-hidden className="-my-2 flex flex-col justify-between text-right">
        <span>{formatCount(tallest)}</span>
        <span>0</span>
      </div>
      <div className="relative grid auto-cols-[minmax(0,1fr)] grid-flow-col grid-rows-1 border-y border-b-edge [border-top-style:dashed]">
        {columns.map((column) => (
          <Bar key={column.label} {...column} tallest={tallest} />
        ))}
        {children}
      </div>
      <div aria-hidden className="col-start-2 flex justify-between">
        {ticks.map((tick) => (
          <span
            key={tick}
            className="flex w-0 justify-center whitespace-nowrap first:justify-start last:justify-end"
          >
            {tick}
          </span>
        ))}
      </div>
    </div>
  );
}

function Bar({ label, href, count, held = 0, tallest }: Column & { tallest: number }): ReactNode {
  if (count === 0) return <span className="mx-px h-0.5 self-end rounded-t-xs bg-line sm:mx-0.5" />;
  const slot = {
    "aria-label": label,
    title: label,
    className: "flex items-end px-px hover:bg-hover sm:px-0.5",
  };
  const bar = (
    <span
      className="flex min-h-1 w-full flex-col overflow-hidden rounded-t-xs"
      style={{ height: `${(100 * count) / tallest}%` }}
    >
      <span className="bg-solid/85" style={{ flexGrow: count - held }} />
      <span className="bg-held" style={{ flexGrow: held }} />
    </span>
  );
  return href ? (
    <Link href={href} prefetch={false} {...slot}>
      {bar}
    </Link>
  ) : (
    <span role="img" {...slot}>
      {bar}
    </span>
  );
}

export function Legend(): ReactNode {
  return (
    <span className="flex items-center gap-1.5">
      <span className="size-2 rounded-xs bg-held" />
      Below the floor
      <span className="ml-2 size-2 rounded-xs bg-solid/85" />
      Served
    </span>
  );
}
