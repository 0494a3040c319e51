import { type ReactNode, useState } from "react";
import { ConfidencePicker, typedConfidence } from "@/components/memory/confidence-picker";
import type { Ruling } from "@/components/memory/outbox";
import { formatCount, formatFraction } from "@/components/ui/format";
import type { Memory } from "@/lib/contract/memories";
import { clearsFloor } from "@/lib/domain/floor";
import type { Queue } from "@/lib/queries/reads";
import { KeyButton } from "./key-button";
import { useChallenges } from "./use-challenges";

type Props = {
  queue: Queue;
  /** The selected rows, or else the one on screen. */
  targets: Memory[];
  bulk: boolean;
  floor: number | null;
  disabled: boolean;
  onDecide: (rulings: Ruling[]) => void;
  onCorrect: () => void;
  onErase: () => void;
};

export function DecisionBar(props: Props): ReactNode {
  const { queue, targets, bulk, floor, disabled, onDecide } = props;
  const [typed, setTyped] = useState<string>();
  const challenges = useChallenges(queue === "challenges" ? targets : []) ?? [];
  const text = typed ?? formatFraction(floor ?? 1);
  const confidence = typedConfidence(text);
  const lifts = confidence !== null && clearsFloor(confidence, floor);
  const isBelow = (memory: Memory): boolean => !clearsFloor(memory._confidence, floor);
  const below = queue !== "challenges" && targets.every(isBelow);
  const count = bulk ? ` ${formatCount(targets.length)}` : "";

  function decide(inputFor: (memory: Memory) => Ruling["input"]): void {
    onDecide(targets.map((memory) => ({ memory, input: inputFor(memory) })));
  }

  function elevate(): void {
    const action = queue === "admissions" ? "admit" : "assess";
    if (lifts && !disabled) decide(() => ({ action, confidence }));
  }

  return (
    <div className="flex min-h-12 shrink-0 flex-wrap items-center gap-2 border-b px-4 py-2 lg:px-6">
      {queue === "admissions" && (
        <KeyButton
          hotkey="A"
          variant={below ? "secondary" : "primary"}
          disabled={disabled}
          act={() => decide(() => ({ action: "admit" }))}
        >
          {below && !bulk ? "Admit as it is" : `Admit${count}`}
        </KeyButton>
      )}
      {queue === "below_floor" && (
        <KeyButton
          hotkey="L"
          disabled={disabled}
          act={() => decide((memory) => ({ action: "assess", confidence: memory._confidence ?? 0 }))}
        >
          Leave{count} below
        </KeyButton>
      )}
      {queue === "challenges" && (
        <KeyButton
          hotkey="F"
          variant="primary"
          disabled={disabled || challenges.length === 0}
          act={() => onDecide(challenges.map(({ refutation }) => refutation))}
        >
          {challenges.length > 1 ? `Refute all ${formatCount(challenges.length)}` : "Refute"}
        </KeyButton>
      )}
      <KeyButton
        hotkey="R"
        variant="danger"
        disabled={disabled}
        act={() => decide(() => ({ action: "reject" }))}
      >
        Reject{count}
      </KeyButton>
      {!bulk && targets[0]?.class !== "raw_archive" && (
        <KeyButton hotkey="E" disabled={disabled} act={props.onCorrect}>
          Correct
        </KeyButton>
      )}
      {!bulk && queue === "below_floor" && (
        <KeyButton hotkey="D" variant="danger" disabled={disabled} act={props.onErase}>
          Erase
        </KeyButton>
      )}
      {below && (
        <form
          className="flex flex-wrap items-center gap-2"
          onSubmit={(event) => {
            event.preventDefault();
            elevate();
            // Keys are ignored while a field has the focus.
            event.currentTarget.querySelector("input")?.blur();
          }}
        >
          <KeyButton hotkey="V" variant="primary" disabled={disabled || !lifts} act={elevate}>
            {queue === "admissions" ? `Admit${count} at` : `Elevate${count} to`}{" "}
            {confidence === null ? "…" : formatFraction(confidence)}
          </KeyButton>
          <ConfidencePicker floor={floor} text={text} onChange={setTyped} />
          {!lifts && (
            <span className="text-xs text-warn">
              Give a confidence from {formatFraction(floor ?? 0)} to 1.
            </span>
          )}
        </form>
      )}
    </div>
  );
}
