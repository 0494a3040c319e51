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
  const first = rows.find(({ id }) => id === linked) ?? rows[0];
  if (!held && first) hold(first);
  const index = rows.findIndex(({ id }) => id === held?.id);
  const current = rows[index] ?? held;

  function select(memory: Memory | undefined): void {
    hold(memory);
    link(memory?.id ?? null);
  }

  return {
    current,
    gone: held !== undefined && index === -1,
    select,
    step: (by) => select(index === -1 ? rows[0] : (rows[index + by] ?? current)),
    advance() {
      hold(rows[index + 1] ?? rows[index - 1]);
      if (linked) link(null);
    },
  };
}
