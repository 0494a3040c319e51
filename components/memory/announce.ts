import { createElement, type ReactNode } from "react";
import { toast } from "sonner";
import { countMemories, formatFraction, plural } from "@/components/ui/format";
import { Message } from "@/components/ui/message";
import type { Decided } from "@/lib/contract/decisions";
import type { Memory } from "@/lib/contract/memories";
import type { Written } from "@/lib/contract/writes";
import type { DecisionAction } from "@/lib/domain/vocabulary";
import type { Letter } from "./outbox";
import { summarise } from "./summary";
import { REASONS } from "./withheld";

const DONE: Record<DecisionAction, string> = {
  admit: "Admitted",
  reject: "Rejected",
  assess: "Assessed",
  stamp: "Stamped",
  move: "Moved",
  challenge: "Challenged",
  refute: "Refuted",
  revert: "Undone",
};

function describeOne({ decision, memory }: Decided, { memory: seen, input: { action } }: Letter): string {
  const at = decision.confidence === null ? "" : ` at ${formatFraction(decision.confidence)}`;
  const reasons = memory.withheld.map((reason) => REASONS[reason].label.toLowerCase()).join(", ");
  const { tier } = "tier" in memory ? memory : seen;
  const served = tier === "archival" ? "Archival: recalled only on request" : "Now served";
  const effect = action === "reject" ? "" : reasons ? `. Not served: ${reasons}` : `. ${served}`;
  return `${DONE[action]}${at}${effect}`;
}

export function announceLanded(letters: Letter[], undo?: () => void): void {
  const saved = letters.filter(({ landed }) => landed);
  const last = saved.at(-1);
  if (!last?.landed) return;
  const count = new Set(saved.map(({ memory }) => memory.id)).size;
  const retired = last.after && last.input.action === "reject";
  const many = `${DONE[last.input.action]}: ${countMemories(count)}`;
  const title = count === 1 ? describeOne(last.landed, last) : many;
  toast(retired ? "Admitted, and retired the old one" : title, {
    id: "decision",
    description: count === 1 || retired ? summarise(last.memory.body, 60) : undefined,
    action: undo && { label: "Undo", onClick: undo },
  });
}

export function describeWarnings({ warnings }: Written["gate"]): ReactNode {
  const text = warnings.map(({ message }) => message).join(" ");
  return text && createElement(Message, { text });
}

export function announceWithdrawn(old: Memory): void {
  toast("Correction undone", { id: "decision", description: summarise(old.body, 60), action: undefined });
}

export function announceFailures(letters: Letter[]): void {
  const [first, ...others] = letters.filter(({ error }) => error);
  if (!first) return;
  const lead = first.input.action === "revert" ? "Not undone" : "Not saved";
  const more = others.length > 0 ? ` and ${plural(others.length, "other")}` : "";
  toast.error(`${lead}: ${summarise(first.memory.body, 60)}${more}`, {
    description: first.error && createElement(Message, { text: first.error.message }),
    duration: 15_000,
  });
}
