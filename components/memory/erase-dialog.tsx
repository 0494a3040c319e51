import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Form, Submit } from "@/components/ui/form";
import { plural } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { eraseMemoryAction } from "@/lib/actions/memories";
import type { MemoryDetail } from "@/lib/contract/decisions";
import type { Memory } from "@/lib/contract/memories";
import { isInForce } from "@/lib/domain/standing";
import { BAR } from "@/lib/domain/withheld";
import { memoryQuery } from "@/lib/queries/reads";
import { summarise } from "./summary";
import { useErasure } from "./use-erasure";

function isCurrent({ withheld, superseded_by }: Memory): boolean {
  const bars = Object.entries(BAR).filter(([name]) => withheld.some((reason) => reason === name));
  return superseded_by === null && bars.every(([, bar]) => isInForce({ bars: bar }));
}

function describeReach({ memory, versions = [memory] }: MemoryDetail): string {
  if (versions.length === 1) return "This is its only version.";
  return isCurrent(memory)
    ? `This is the current version, so the whole line goes: all ${versions.length} versions.`
    : `Only this version goes. The line keeps its ${plural(versions.length - 1, "other version")}.`;
}

type Props = { memory: Memory; onClose: () => void; onDone?: () => void };

export function EraseDialog({ memory, onClose, onDone }: Props): ReactNode {
  const detail = useQuery(memoryQuery(memory.store, memory.id));
  const erasing = useErasure(
    () => eraseMemoryAction(memory.store, memory.id),
    () => {
      onClose();
      onDone?.();
    },
  );
  return (
    <Dialog title="Erase this memory?" onClose={onClose}>
      <Form onSubmit={() => erasing.mutate()}>
        <p className="verbatim rounded-md border bg-subtle px-3 py-2">{summarise(memory.body)}</p>
        <Loaded query={detail}>{(loaded) => <Notice tone="warn">{describeReach(loaded)}</Notice>}</Loaded>
        <p className="text-muted">
          Erasing cannot be undone. The text goes, with the reasons and evidence of its decisions; the ledger
          keeps who erased it, and when. An agent could write the same words again: to prevent that, reject it
          instead.
        </p>
        <Submit state={erasing} variant="danger" disabled={!detail.isFetchedAfterMount || detail.isError}>
          Erase for good
        </Submit>
      </Form>
    </Dialog>
  );
}
