import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { useStore } from "@/components/shell/current-store";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox, Field, FractionInput, Input, Textarea } from "@/components/ui/field";
import { Form, numberOrNull, Submit, type Values } from "@/components/ui/form";
import { formatFraction } from "@/components/ui/format";
import { decideAction, writeMemoryAction } from "@/lib/actions/memories";
import type { ActionResult } from "@/lib/contract/action-result";
import type { Memory } from "@/lib/contract/memories";
import type { WriteInput, Written } from "@/lib/contract/writes";
import { clearsFloor } from "@/lib/domain/floor";
import type { Queue } from "@/lib/queries/reads";
import { useAction } from "@/lib/queries/use-action";
import { describeWarnings } from "./announce";
import { EVIDENCE_HINT, readEvidence, writeEvidence } from "./evidence-lines";
import { useDesk } from "./use-decisions";

/** Importance and expiry do not carry over by themselves, and a new wording should change neither. */
function toCorrection(memory: Memory, values: Values): WriteInput {
  const confidence = numberOrNull(values.confidence);
  return {
    supersedes: memory.id,
    bucket: memory.bucket,
    body: values.body ?? "",
    importance: memory.requested_importance,
    expires_at: memory.expires_at,
    ...(confidence !== null && { _confidence: confidence }),
    ...(memory.bucket === "system"
      ? { evidence: readEvidence(values.evidence, memory.evidence), as_of: values.as_of || null }
      : { subject: memory.subject }),
  };
}

type Saved = Written & { admissionId?: string };

/** If the admission fails, sending the form again is safe: the same correction is a repeat. */
async function correct(memory: Memory, values: Values): Promise<ActionResult<Saved>> {
  const result = await writeMemoryAction(memory.store, toCorrection(memory, values));
  if (!result.ok) return result;
  const written = result.value.memory;
  if (!isCorrectionOf(memory, written)) {
    const message = "A steward has ruled out these same words. Undo that decision, or change the wording.";
    return { ok: false, error: { code: "invalid_transition", message, details: {} } };
  }
  if (!values.admit || written.status !== "candidate") return result;
  const admitted = await decideAction(memory.store, written.id, {
    action: "admit",
    revision: written.revision,
  });
  if (!admitted.ok) return admitted;
  const { memory: next, decision } = admitted.value;
  return { ok: true, value: { ...result.value, memory: next, admissionId: decision.id } };
}

/** Words that are ruled out come back as a repeat of the memory that had them. */
function isCorrectionOf(memory: Memory, written: Written["memory"]): written is Memory {
  return "body" in written && written.supersedes === memory.id && written.status !== "rejected";
}

/** A correction usually adds to the text or changes its end. */
function caretToEnd(field: HTMLTextAreaElement | null): void {
  field?.setSelectionRange(field.value.length, field.value.length);
}

/** `queue` is the review queue that it was opened from. `onDone` gets the new version. */
type Props = { memory: Memory; queue?: Queue; onClose: () => void; onDone?: (correction: Memory) => void };

export function CorrectDialog({ memory, queue, onClose, onDone }: Props): ReactNode {
  const floor = useStore().confidence_floor;
  const { desk } = useDesk();
  const [admits, setAdmits] = useState(queue !== undefined && memory.bucket === "system");
  const confidence = clearsFloor(memory._confidence, floor) ? memory._confidence : floor;
  const saving = useAction(
    (values: Values) => correct(memory, values),
    ({ memory: correction, gate, admissionId }) => {
      onClose();
      if (!("body" in correction)) return;
      const undo = desk.corrected({ old: memory, next: correction, admissionId }, queue);
      toast(correction.status === "candidate" ? "The correction awaits admission" : "Corrected", {
        id: "decision",
        action: { label: "Undo", onClick: undo },
        description: describeWarnings(gate),
      });
      onDone?.(correction);
    },
  );
  return (
    <Dialog title="Correct this memory" onClose={onClose}>
      <Form
        onSubmit={(values) => saving.isPending || saving.mutate(values)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
        }}
      >
        <Field label="Body" hint="Saved as a new version; the old one is kept. Ctrl+Enter saves.">
          <Textarea ref={caretToEnd} name="body" rows={4} required defaultValue={memory.body} />
        </Field>
        <div className="grid grid-cols-2 gap-3">
          <Field label="Confidence" hint={floor !== null && `At least the floor, ${formatFraction(floor)}.`}>
            <FractionInput
              name="confidence"
              min={floor ?? 0}
              required={floor !== null}
              defaultValue={confidence === null ? "" : formatFraction(confidence)}
            />
          </Field>
          {memory.bucket === "system" && (
            <>
              <Field label="True as of">
                <Input name="as_of" type="date" defaultValue={memory.as_of ?? ""} />
              </Field>
              <Field label="Evidence" hint={EVIDENCE_HINT} className="col-span-2">
                <Textarea name="evidence" rows={2} required defaultValue={writeEvidence(memory.evidence)} />
              </Field>
              <div className="col-span-2">
                <Checkbox name="admit" checked={admits} onChange={({ target }) => setAdmits(target.checked)}>
                  Admit it at once
                </Checkbox>
                <p className="text-xs text-muted">
                  {admits
                    ? "It replaces this version now."
                    : "It arrives as a candidate, and replaces this version once it is admitted."}
                </p>
              </div>
            </>
          )}
        </div>
        <Submit state={saving}>{admits ? "Save and admit" : "Save correction"}</Submit>
      </Form>
    </Dialog>
  );
}
