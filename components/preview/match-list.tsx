import type { ReactNode } from "react";
import { ClassBadge } from "@/components/memory/class-badge";
import { ConfidenceBar } from "@/components/memory/confidence-bar";
import { summarise } from "@/components/memory/summary";
import { useOpenMemory } from "@/components/memory/use-open-memory";
import { REASONS, ReasonBadges } from "@/components/memory/withheld";
import type { Memory } from "@/lib/contract/memories";
import type { LeftOutReason } from "@/lib/contract/recall";

type Props = {
  title: string;
  about: string;
  matches: { memory: Memory; reason?: LeftOutReason }[];
  floor: number | null;
};

/** Each row opens its memory, where a steward can change what kept it out or let it in. */
export function MatchList({ title, about, matches, floor }: Props): ReactNode {
  const [, open] = useOpenMemory();
  return (
    <section aria-label={title} className="grid grid-cols-1 gap-2">
      <div className="flex flex-wrap items-baseline gap-x-2">
        <h2 className="font-semibold">{title}</h2>
        <p className="text-xs text-muted">{about}</p>
      </div>
      <ul className="divide-y overflow-hidden rounded-md border empty:hidden">
        {matches.map(({ memory, reason }) => (
          <li key={memory.id}>
            <button
              type="button"
              className="flex w-full items-center gap-x-4 gap-y-1 px-3 py-2 text-left -outline-offset-2 hover:bg-subtle max-sm:flex-wrap"
              onClick={() => open(memory.id)}
            >
              <span className="min-w-0 flex-1 max-sm:basis-full">
                <span className="block truncate">{summarise(memory.body)}</span>
                {reason && <span className="block text-xs text-muted">{REASONS[reason].why}</span>}
              </span>
              <span className="text-xs text-muted max-sm:flex-1">
                {reason ? <ReasonBadges reasons={[reason]} /> : <ClassBadge name={memory.class} />}
              </span>
              <ConfidenceBar value={memory._confidence} floor={floor} />
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
