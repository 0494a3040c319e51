import Link from "next/link";
import type { ReactNode } from "react";
import { formatCount, plural } from "@/components/ui/format";
import type { Impact } from "@/lib/contract/quarantines";

const SUBJECTS_SHOWN = 24;

/** `covered` is the address of the memories that it counts. */
export function ImpactView({ impact, covered }: { impact: Impact; covered: string }): ReactNode {
  const { memories, corrections, recalls, subjects } = impact;
  const shown = impact.reached.slice(0, SUBJECTS_SHOWN);
  const figures = [
    { count: memories, one: "memory covered", many: "memories covered", href: covered },
    { count: recalls, one: "recall affected", many: "recalls affected" },
    { count: subjects, one: "subject reached", many: "subjects reached" },
  ];
  return (
    <div className="grid grid-cols-1 gap-3 p-3">
      <div role="status" className="grid grid-cols-3 gap-3">
        {figures.map(({ count, one, many, href }) => (
          <p key={many} className="text-xs text-muted">
            <span className="block text-xl font-semibold text-ink tabular-nums">
              {href ? (
                <Link href={href} prefetch={false} className="link">
                  {formatCount(count)}
                </Link>
              ) : (
                formatCount(count)
              )}
            </span>{" "}
            {count === 1 ? one : many}
          </p>
        ))}
      </div>
      {shown.length > 0 && (
        <ul aria-label="Subjects reached" className="flex flex-wrap gap-1 text-xs">
          {shown.map(({ subject, recalls }) => (
            <li key={subject} className="flex max-w-full gap-1 rounded-sm border bg-surface px-1.5 py-0.5">
              <span title={subject} className="max-w-56 truncate">
                {subject}
              </span>{" "}
              <span className="shrink-0 text-muted">{plural(recalls, "recall")}</span>
            </li>
          ))}
          {subjects > shown.length && (
            <li className="px-1.5 py-0.5 text-muted">and {formatCount(subjects - shown.length)} more</li>
          )}
        </ul>
      )}
      {corrections > 0 && (
        <p className="text-xs">
          It made {plural(corrections, "correction")}. Whatever it replaced comes back.
        </p>
      )}
    </div>
  );
}
