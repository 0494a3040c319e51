"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { MemoryPanel } from "@/components/memory/memory-panel";
import { useStore } from "@/components/shell/current-store";
import { useSession } from "@/components/shell/session";
import { CodeBlock } from "@/components/ui/code-block";
import { Screen } from "@/components/ui/layout";
import { Loaded } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import { useDebounced } from "@/components/ui/use-debounced";
import type { Previewed, RecallInput } from "@/lib/contract/recall";
import { previewQuery } from "@/lib/queries/reads";
import { recallCurl } from "./curl";
import { MatchList } from "./match-list";
import { NoteView } from "./note-view";
import { TurnForm } from "./turn-form";
import { useTurn } from "./use-turn";

const TABS = [
  { value: "note", label: "Note" },
  { value: "envelope", label: "Envelope" },
  { value: "curl", label: "curl" },
];
const TAB = parseAsStringLiteral(TABS.map(({ value }) => value)).withDefault("note");

export function PreviewScreen(): ReactNode {
  const { name } = useStore();
  const { publicUrl } = useSession();
  const [tab, setTab] = useQueryState("tab", TAB);
  const [turn, changeTurn] = useTurn();
  const input: RecallInput = {
    subject: useDebounced(turn.subject) || undefined,
    query: useDebounced(turn.query, 60) || undefined,
    include_archival: turn.include_archival || undefined,
  };
  const preview = useQuery({ ...previewQuery(name, input), placeholderData: keepPreviousData });

  return (
    <Screen
      title="Note preview"
      lead="Exactly what an agent gets for a turn. Previews are not logged."
      width="full"
    >
      <div className="flex min-h-0 flex-1 max-lg:flex-col">
        <TurnForm turn={turn} onChange={changeTurn} />
        <Tabs
          label="Preview"
          tabs={TABS}
          value={tab}
          onChange={setTab}
          className="relative lg:overflow-y-auto"
        >
          <div aria-busy={preview.isPlaceholderData} className="grid max-w-4xl grid-cols-1 gap-6 p-4 lg:p-6">
            {tab === "curl" ? (
              <CodeBlock label="The same recall, from a shell" text={recallCurl(publicUrl, name, input)} />
            ) : (
              <Loaded query={preview}>
                {(answer) => (tab === "note" ? <NoteTab answer={answer} /> : <EnvelopeTab answer={answer} />)}
              </Loaded>
            )}
          </div>
        </Tabs>
      </div>
      <MemoryPanel />
    </Screen>
  );
}

function NoteTab({ answer }: { answer: Previewed }): ReactNode {
  const { rows, confidence_floor: floor, explanation } = answer;
  return (
    <>
      <NoteView answer={answer} />
      <MatchList
        title="Left out"
        about={
          explanation.left_out.length > 0
            ? "The best matches that are not in the note. Open one to act on it."
            : "No match was left out."
        }
        matches={explanation.left_out}
        floor={floor}
      />
      {rows.length > 0 && (
        <MatchList
          title="Attached"
          about="The memories behind the note's lines."
          matches={rows.map((memory) => ({ memory }))}
          floor={floor}
        />
      )}
    </>
  );
}

function EnvelopeTab({
  answer: { explanation: _previewOnly, ...envelope },
}: {
  answer: Previewed;
}): ReactNode {
  return <CodeBlock label="The answer to a recall" text={JSON.stringify(envelope, null, 2)} />;
}
