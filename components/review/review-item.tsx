import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { DecisionList } from "@/components/memory/decision-list";
import { EvidenceList } from "@/components/memory/evidence-list";
import { BelowFloorWarning } from "@/components/memory/memory-actions";
import { MemoryFacts } from "@/components/memory/memory-facts";
import { NoteLine } from "@/components/memory/note-line";
import { Section } from "@/components/ui/layout";
import { Notice } from "@/components/ui/notice";
import type { Memory } from "@/lib/contract/memories";
import { clearsFloor } from "@/lib/domain/floor";
import { memoryQuery } from "@/lib/queries/reads";

type Props = { memory: Memory; floor: number | null; gone: boolean };

export function ReviewItem({ memory, floor, gone }: Props): ReactNode {
  const belowClaim = memory.status === "candidate" && !clearsFloor(memory._confidence, floor);
  return (
    <article aria-label="Item under review" className="min-h-0 flex-1 overflow-y-auto">
      <div className="grid max-w-3xl grid-cols-1 gap-6 p-4 lg:p-6">
        {gone && <Gone memory={memory} />}
        <h2 aria-live="polite" className="verbatim text-base leading-6 font-medium">
          {memory.body}
        </h2>
        {belowClaim && floor !== null && <BelowFloorWarning floor={floor} />}
        <EvidenceList memory={memory} />
        <Section title="The model would read">
          <NoteLine memory={memory} />
        </Section>
        <div className="border-t pt-5">
          <MemoryFacts memory={memory} />
        </div>
      </div>
    </article>
  );
}

function Gone({ memory }: { memory: Memory }): ReactNode {
  const { data } = useQuery(memoryQuery(memory.store, memory.id));
  return (
    <div role="status" className="grid gap-2">
      <Notice tone="accent">
        This left the queue while you had it open. Press J or pick another to go on.
      </Notice>
      <DecisionList entries={data?.decisions?.slice(-1) ?? []} />
    </div>
  );
}
