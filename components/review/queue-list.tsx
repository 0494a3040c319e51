import type { ReactNode } from "react";
import { ConfidenceBar } from "@/components/memory/confidence-bar";
import { summarise } from "@/components/memory/summary";
import { Age } from "@/components/ui/age";
import { formatCount } from "@/components/ui/format";
import type { Memory, MemoryList } from "@/lib/contract/memories";

type Props = { list: MemoryList; currentId: string | undefined; onSelect: (memory: Memory) => void };

/** Scrolls the list alone: on a phone, scrolling the page would take the item off the screen. */
function reveal(row: HTMLElement | null): void {
  const list = row?.closest("ul");
  if (!row || !list) return;
  const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(row.offsetTop, Math.max(list.scrollTop, lowest));
  if (list.contains(document.activeElement)) row.focus({ preventScroll: true });
}

export function QueueList({ list, currentId, onSelect }: Props): ReactNode {
  const more = list.total - list.rows.length;
  return (
    <ul
      aria-label="Waiting"
      className="relative shrink-0 overflow-y-auto max-lg:max-h-40 max-lg:border-b lg:w-88 lg:border-r"
    >
      {list.rows.map((memory) => (
        <li key={memory.id}>
          <button
            type="button"
            ref={memory.id === currentId ? reveal : undefined}
            aria-current={memory.id === currentId}
            className="grid w-full grid-cols-1 gap-0.5 border-b px-4 py-2.5 text-left -outline-offset-2 hover:bg-subtle aria-[current=true]:bg-accent-soft aria-[current=true]:shadow-[inset_2px_0_var(--color-accent)]"
            onClick={() => onSelect(memory)}
          >
            <span className="truncate font-medium">{summarise(memory.body)}</span>
            <span className="flex items-center justify-between gap-3 text-xs text-muted">
              <span className="truncate">
                {memory.subject !== null && `${memory.subject} · `}
                {memory.author.name} · <Age time={memory.observed_at} />
              </span>
              <ConfidenceBar value={memory._confidence} floor={list.confidence_floor} />
            </span>
          </button>
        </li>
      ))}
      {more > 0 && (
        <li className="px-4 py-3 text-xs text-muted">
          {formatCount(more)} more follow as these are decided.
        </li>
      )}
    </ul>
  );
}
