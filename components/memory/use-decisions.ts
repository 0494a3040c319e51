import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { toast } from "sonner";
import { formatFraction } from "@/components/ui/format";
import { decideAction } from "@/lib/actions/memories";
import type { Decided, DecisionInput } from "@/lib/contract/decisions";
import type { Memory } from "@/lib/contract/memories";
import { unwrap } from "@/lib/queries/use-action";
import { summarise } from "./summary";
import { REASONS } from "./withheld";

/** A decision and the memory as its maker saw it, which gives the revision. */
export type Ruling = { memory: Memory; input: Omit<DecisionInput, "revision"> };

export const DECISION_KEY = ["decision"];

export type Decisions = {
  decide: (ruling: Ruling) => void;
  /** Takes back the latest decision that still stands, waiting for it if it is on its way. */
  undo: () => void;
  canUndo: boolean;
  isPending: boolean;
};

type Made = Promise<Decided | null>;

/** `onUndone` gets the memory as it stands after an undo. */
export function useDecisions(onUndone?: (memory: Memory) => void): Decisions {
  const client = useQueryClient();
  const [made, setMade] = useState<Made[]>([]);
  // Our own later decisions raise a memory's revision, and must not make an undo stale.
  const latest = useRef(new Map<string, Memory>());
  const lastAct = useRef<Made>(null);
  const undoing = useRef(Promise.resolve());
  const { mutateAsync, isPending } = useMutation({
    mutationKey: DECISION_KEY,
    mutationFn: ({ memory, input }: Ruling) =>
      unwrap(decideAction(memory.store, memory.id, { ...input, revision: memory.revision })),
    onSettled: () => client.invalidateQueries(),
  });

  useEffect(() => {
    if (!isPending) return;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [isPending]);

  async function send(ruling: Ruling): Made {
    try {
      const decided = await mutateAsync(ruling);
      if ("body" in decided.memory) latest.current.set(decided.memory.id, decided.memory);
      return decided;
    } catch (error) {
      toast.error(`Not saved: ${summarise(ruling.memory.body, 60)}`, {
        description: error instanceof Error && error.message,
        duration: 15_000,
      });
      return null;
    }
  }

  function forget(entry: Made): void {
    setMade((entries) => entries.filter((other) => other !== entry));
  }

  /** One at a time, so that they land in the order asked for. */
  function takeBack(entry: Made): void {
    forget(entry);
    lastAct.current = entry;
    undoing.current = undoing.current.then(() => revert(entry));
  }

  async function revert(entry: Made): Promise<void> {
    const decided = await entry;
    const memory = decided && latest.current.get(decided.memory.id);
    if (!memory) return;
    const undone = await send({ memory, input: { action: "revert", decision_id: decided.decision.id } });
    if (!undone) return;
    announce(undone, memory);
    // A steward who has gone on since is not pulled back.
    if (lastAct.current === entry && "body" in undone.memory) onUndone?.(undone.memory);
  }

  async function decide(ruling: Ruling): Promise<void> {
    const entry = send(ruling);
    lastAct.current = entry;
    const undoable = ruling.input.action !== "revert";
    if (undoable) setMade((entries) => [...entries, entry]);
    const decided = await entry;
    if (decided) announce(decided, ruling.memory, undoable ? () => takeBack(entry) : undefined);
    else forget(entry);
  }

  const last = made.at(-1);
  return { decide, undo: () => last && takeBack(last), canUndo: last !== undefined, isPending };
}

const DONE: Partial<Record<Decided["decision"]["action"], string>> = {
  admit: "Admitted",
  reject: "Rejected",
  assess: "Assessed",
  revert: "Undone",
};

function announce({ decision, memory }: Decided, seen: Memory, undo?: () => void): void {
  const at = decision.confidence === null ? "" : ` at ${formatFraction(decision.confidence)}`;
  const reasons = memory.withheld.map((reason) => REASONS[reason].label.toLowerCase()).join(", ");
  const served = seen.tier === "archival" ? "Archival: recalled only on request" : "Now served";
  const effect = decision.action === "reject" ? "" : reasons ? `. Not served: ${reasons}` : `. ${served}`;
  toast(`${DONE[decision.action]}${at}${effect}`, {
    id: "decision",
    description: summarise(seen.body, 60),
    action: undo && { label: "Undo", onClick: undo },
  });
}
