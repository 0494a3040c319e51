import { useState } from "react";
import { useOpenMemory } from "@/components/memory/use-open-memory";
import type { Memory } from "@/lib/contract/memories";

export type Cursor = {
  current: Memory | undefined;
  /** The item on screen has left the queue by someone else's hand. */
  gone: boolean;
  select: (memory: Memory) => void;
  step: (by: 1 | -1) => void;
  /** Moves on from an item that has just been decided. */
  advance: () => void;
};

/** Holds the item itself rather than its place, so that no refresh puts another under the steward's next key. */
export function useCursor(rows: Memory[]): Cursor {
  const [linked, link] = useOpenMemory();
  const [held, hold] = useState<Memory>();
  // The list lags a decision by a tick; until it is a new list, its decided item must not be picked again.
  const [decided, setDecided] = useState<Memory>();
  const waiting = rows.filter((row) => row !== decided);
  if (decided && waiting.length === rows.length) setDecided(undefined);

  const first = waiting.find(({ id }) => id === linked) ?? waiting[0];
  if (!held && first) hold(first);
  const index = waiting.findIndex(({ id }) => id === held?.id);
  const current = waiting[index] ?? held;

  function select(memory: Memory | undefined): void {
    hold(memory);
    link(memory?.id ?? null);
  }

  return {
    current,
    gone: held !== undefined && index === -1,
    select,
    step: (by) => select(index === -1 ? waiting[0] : (waiting[index + by] ?? current)),
    advance() {
      setDecided(current);
      hold(waiting[index + 1] ?? waiting[index - 1]);
      if (linked) link(null);
    },
  };
}
