import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useStore } from "@/components/shell/current-store";
import { useMay } from "@/components/shell/session";
import { Dialog } from "@/components/ui/dialog";
import { Section } from "@/components/ui/layout";
import { Badge } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import type { MemoryDetail } from "@/lib/contract/decisions";
import { isCredenceError } from "@/lib/contract/errors";
import { LIVE_INTERVAL } from "@/lib/queries/api";
import { memoryQuery } from "@/lib/queries/reads";
import { CarriedBy } from "./carried-by";
import { DecisionList } from "./decision-list";
import { EvidenceList } from "./evidence-list";
import { MemoryActions } from "./memory-actions";
import { MemoryFacts } from "./memory-facts";
import { NoteLine } from "./note-line";
import { type Ruling, useDecisions } from "./use-decisions";
import { useOpenMemory } from "./use-open-memory";
import { VersionList } from "./version-list";
import { REASONS, ReasonBadges } from "./withheld";

/** The memory that the URL names, over whichever screen is showing. */
export function MemoryPanel(): ReactNode {
  const [id, open] = useOpenMemory();
  if (!id) return null;
  return (
    <Dialog title="Memory" place="right" onClose={() => open(null)}>
      <LoadedMemory key={id} id={id} />
    </Dialog>
  );
}

function LoadedMemory({ id }: { id: string }): ReactNode {
  const query = useQuery({ ...memoryQuery(useStore().name, id), refetchInterval: LIVE_INTERVAL });
  // The last answer outlives a failed refresh, but erased text must not.
  const erased = isCredenceError(query.error) && query.error.code === "not_found";
  return (
    <Loaded query={erased ? { ...query, data: undefined } : query}>
      {(detail) => <Detail detail={detail} />}
    </Loaded>
  );
}

function Detail({
  detail: { memory, decisions: history = [], versions = [] },
}: {
  detail: MemoryDetail;
}): ReactNode {
  const governs = useMay("govern");
  const decisions = useDecisions();
  const served = memory.withheld.length === 0;

  function decide(input: Ruling["input"]): void {
    if (!decisions.isPending) decisions.decide({ memory, input });
  }
  const naming = (action: "revert" | "refute"): ((id: string) => void) | undefined =>
    governs ? (id) => decide({ action, decision_id: id }) : undefined;

  return (
    <div className="grid grid-cols-1 gap-6">
      <div className="grid grid-cols-1 gap-3">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          {served ? <Badge tone="good">Served</Badge> : <ReasonBadges reasons={memory.withheld} />}
          <span className="text-xs text-muted">
            {memory.withheld.map((reason) => REASONS[reason].why).join(" ")}
          </span>
        </div>
        <p className="verbatim text-[0.9375rem] leading-6">{memory.body}</p>
        {governs && <MemoryActions memory={memory} onDecide={decide} />}
      </div>
      <div className="border-t pt-5">
        <MemoryFacts memory={memory} decisions={history} />
      </div>
      <EvidenceList memory={memory} />
      {history.length > 0 && (
        <Section title="Decisions">
          <DecisionList entries={history} onUndo={naming("revert")} onRefute={naming("refute")} />
        </Section>
      )}
      <Section title={served ? "The model reads" : "If it were served, the model would read"}>
        <NoteLine memory={memory} />
      </Section>
      {versions.length > 1 && (
        <Section title="Versions">
          <VersionList versions={versions} />
        </Section>
      )}
      <Section title="Recalls that carried it">
        <CarriedBy id={memory.id} />
      </Section>
    </div>
  );
}
