import { type ReactNode, useState } from "react";
import { useStore } from "@/components/shell/current-store";
import { Button } from "@/components/ui/button";
import { Form } from "@/components/ui/form";
import { formatFraction } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import type { Memory } from "@/lib/contract/memories";
import { clearsFloor } from "@/lib/domain/floor";
import { ConfidencePicker, typedConfidence } from "./confidence-picker";
import type { Decisions, Ruling } from "./use-decisions";

export function BelowFloorWarning({ floor }: { floor: number }): ReactNode {
  return (
    <Notice tone="warn">
      This claim is below the floor of {formatFraction(floor)}. Admitted as it is, it will not be served; set
      its confidence to have it served.
    </Notice>
  );
}

export function MemoryActions({ memory, decisions }: { memory: Memory; decisions: Decisions }): ReactNode {
  const floor = useStore().confidence_floor;
  const [form, setForm] = useState<"admit" | "assess" | null>(null);
  const [text, setText] = useState(formatFraction(Math.max(memory._confidence ?? 0.5, floor ?? 0)));
  const clears = clearsFloor(memory._confidence, floor);
  const admissible = memory.bucket === "system" && ["candidate", "rejected"].includes(memory.status);
  const confidence = typedConfidence(text);

  function decide(input: Ruling["input"]): void {
    if (decisions.isPending) return;
    setForm(null);
    decisions.decide({ memory, input });
  }

  return (
    <div className="grid gap-2">
      <div className="flex flex-wrap gap-2">
        {admissible && (
          <Button variant="primary" onClick={() => (clears ? decide({ action: "admit" }) : setForm("admit"))}>
            Admit
          </Button>
        )}
        <Button
          aria-expanded={form === "assess"}
          onClick={() => setForm(form === "assess" ? null : "assess")}
        >
          Assess
        </Button>
        {memory.status !== "rejected" && (
          <Button variant="danger" onClick={() => decide({ action: "reject" })}>
            Reject
          </Button>
        )}
      </div>
      {form && (
        <Form className="rounded-md border p-3" onSubmit={() => decide({ action: form, confidence })}>
          {form === "admit" && floor !== null && <BelowFloorWarning floor={floor} />}
          <div className="flex flex-wrap items-center gap-2">
            <ConfidencePicker floor={floor} text={text} onChange={setText} />
            <Button type="submit" variant="primary" disabled={confidence === null}>
              {form === "admit" ? "Admit at this confidence" : "Set confidence"}
            </Button>
            {form === "admit" && <Button onClick={() => decide({ action: "admit" })}>Admit as it is</Button>}
          </div>
          {confidence !== null && !clearsFloor(confidence, floor) && (
            <p className="text-xs text-warn">That is below the floor, so it will not be served.</p>
          )}
        </Form>
      )}
    </div>
  );
}
