import type { ReactNode } from "react";
import { toast } from "sonner";
import { Dialog } from "@/components/ui/dialog";
import { Field, Textarea } from "@/components/ui/field";
import { Form, Submit, type Values } from "@/components/ui/form";
import { decideAction } from "@/lib/actions/memories";
import type { LedgerEntry } from "@/lib/contract/decisions";
import type { Memory } from "@/lib/contract/memories";
import { useAction } from "@/lib/queries/use-action";
import { EVIDENCE_HINT, readEvidence } from "./evidence-lines";

function describeEffect({ suspends, evidence }: LedgerEntry): string {
  if (suspends) return "The claim is suspended until the challenge is refuted.";
  return evidence.length === 0
    ? "Without evidence it only asks for a look."
    : "It suspends nothing: your open challenges already suspend a quarter of the claims.";
}

export function ChallengeDialog({ memory, onClose }: { memory: Memory; onClose: () => void }): ReactNode {
  const challenging = useAction(
    ({ reason, evidence }: Values) =>
      decideAction(memory.store, memory.id, {
        action: "challenge",
        revision: memory.revision,
        reason,
        evidence: readEvidence(evidence),
      }),
    ({ decision }) => {
      toast("Challenged", { description: describeEffect(decision) });
      onClose();
    },
  );
  return (
    <Dialog title="Challenge this claim" onClose={onClose}>
      <Form onSubmit={(values) => challenging.mutate(values)}>
        <Field label="Reason">
          <Textarea name="reason" rows={2} required placeholder="What seems wrong?" />
        </Field>
        <Field
          label="Evidence (optional)"
          hint={`${EVIDENCE_HINT} With evidence the claim is suspended; without, it only asks for a look.`}
        >
          <Textarea name="evidence" rows={2} />
        </Field>
        <Submit state={challenging}>Challenge</Submit>
      </Form>
    </Dialog>
  );
}
