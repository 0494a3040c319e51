import type { ReactNode } from "react";
import { formatAge } from "@/lib/domain/note";
import { formatTime } from "./format";

/** Worded as a note words it. */
export function Age({ time }: { time: string | null }): ReactNode {
  if (time === null) return formatAge(null, new Date());
  return (
    <time dateTime={time} title={formatTime(time)} className="whitespace-nowrap tabular-nums">
      {formatAge(new Date(time), new Date())}
    </time>
  );
}
