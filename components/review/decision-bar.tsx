import { type ComponentProps, type ReactNode, useState } from "react";
import { ConfidencePicker, typedConfidence } from "@/components/memory/confidence-picker";
import type { Ruling } from "@/components/memory/use-decisions";
import { Button } from "@/components/ui/button";
import { formatFraction } from "@/components/ui/format";
import { useKey } from "@/components/ui/use-key";
import type { Memory } from "@/lib/contract/memories";
import { clearsFloor } from "@/lib/domain/floor";

type KeyButtonProps = ComponentProps<typeof Button> & { hotkey: string; act: () => void };

/** One definition for a key and its button, so that neither works without the other. */
export function KeyButton({ act, ...props }: KeyButtonProps): ReactNode {
  useKey(props.hotkey.toLowerCase(), act, { enabled: !props.disabled });
  return <Button onClick={act} {...props} />;
}

type Props = {
  memory: Memory;
  floor: number | null;
  disabled: boolean;
  onDecide: (input: Ruling["input"]) => void;
};

export function DecisionBar({ memory, floor, disabled, onDecide }: Props): ReactNode {
  const [typed, setTyped] = useState<string>();
  const text = typed ?? formatFraction(floor ?? 1);
  const confidence = typedConfidence(text);
  const lifts = confidence !== null && clearsFloor(confidence, floor);
  const below = !clearsFloor(memory._confidence, floor);
  const candidate = memory.status === "candidate";

  function elevate(): void {
    if (lifts && !disabled) onDecide({ action: candidate ? "admit" : "assess", confidence });
  }

  return (
    <div className="flex min-h-12 shrink-0 flex-wrap items-center gap-2 border-b px-4 py-2 lg:px-6">
      {candidate ? (
        <KeyButton
          hotkey="A"
          variant={below ? "secondary" : "primary"}
          disabled={disabled}
          act={() => onDecide({ action: "admit" })}
        >
          {below ? "Admit as it is" : "Admit"}
        </KeyButton>
      ) : (
        <KeyButton
          hotkey="L"
          disabled={disabled}
          act={() => onDecide({ action: "assess", confidence: memory._confidence ?? 0 })}
        >
          Leave below
        </KeyButton>
      )}
      <KeyButton hotkey="R" variant="danger" disabled={disabled} act={() => onDecide({ action: "reject" })}>
        Reject
      </KeyButton>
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
          <KeyButton hotkey="E" variant="primary" disabled={disabled || !lifts} act={elevate}>
            {candidate ? "Admit at" : "Elevate to"} {confidence === null ? "…" : formatFraction(confidence)}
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
