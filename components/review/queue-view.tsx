import { Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { type Ruling, useDecisions } from "@/components/memory/use-decisions";
import { useStore } from "@/components/shell/current-store";
import { storePath } from "@/components/shell/paths";
import { useMay } from "@/components/shell/session";
import { ButtonLink } from "@/components/ui/button";
import { formatCount } from "@/components/ui/format";
import { Empty } from "@/components/ui/states";
import { useKey } from "@/components/ui/use-key";
import type { MemoryList } from "@/lib/contract/memories";
import { DecisionBar, KeyButton } from "./decision-bar";
import { QueueList } from "./queue-list";
import { ReviewItem } from "./review-item";
import { useCursor } from "./use-cursor";

type Props = { list: MemoryList; about: ReactNode; emptyTitle: string };

export function QueueView({ list, about, emptyTitle }: Props): ReactNode {
  const store = useStore();
  const governs = useMay("govern");
  const { current, gone, select, step, advance } = useCursor(list.rows);
  const decisions = useDecisions(select);
  const floor = list.confidence_floor;
  useKey("j", () => step(1), { repeat: true });
  useKey("k", () => step(-1), { repeat: true });

  function decide(input: Ruling["input"]): void {
    if (!current) return;
    decisions.decide({ memory: current, input });
    advance();
  }

  return (
    <>
      <div className="flex min-h-10 shrink-0 items-center justify-between gap-3 border-b py-1 pr-2 pl-4 text-xs text-muted">
        <p>
          <span className="font-medium text-ink tabular-nums">{formatCount(list.total)} waiting.</span>{" "}
          {about}
        </p>
        {governs && (
          <KeyButton
            hotkey="U"
            variant="ghost"
            size="small"
            disabled={!decisions.canUndo}
            act={decisions.undo}
          >
            <Undo2 />
            Undo
          </KeyButton>
        )}
      </div>
      {current ? (
        <div className="flex min-h-0 flex-1 max-lg:flex-col">
          <QueueList list={list} currentId={current.id} onSelect={select} />
          <div className="flex min-h-0 min-w-0 flex-1 flex-col">
            {governs && <DecisionBar memory={current} floor={floor} disabled={gone} onDecide={decide} />}
            <ReviewItem memory={current} floor={floor} gone={gone} />
          </div>
        </div>
      ) : (
        <Empty
          title={list.total > 0 ? "Fetching the next ones…" : emptyTitle}
          action={<ButtonLink href={storePath(store.name, "preview")}>Preview a note</ButtonLink>}
        >
          New arrivals appear here by themselves. Meanwhile, see what a model would be shown.
        </Empty>
      )}
    </>
  );
}
