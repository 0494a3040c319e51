import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { ExportMenu } from "@/components/export/export-menu";
import { MemoryTable } from "@/components/memories/memory-table";
import { MemoryPanel } from "@/components/memory/memory-panel";
import { NoteView } from "@/components/preview/note-view";
import { useStore } from "@/components/shell/current-store";
import { memoriesPath, storePath } from "@/components/shell/paths";
import { useMay } from "@/components/shell/session";
import { Button } from "@/components/ui/button";
import { formatCount } from "@/components/ui/format";
import { Card } from "@/components/ui/layout";
import { ShowMore } from "@/components/ui/show-more";
import { Empty, Loaded } from "@/components/ui/states";
import { memoriesQuery } from "@/lib/queries/pages";
import { previewQuery } from "@/lib/queries/reads";
import { EraseSubjectDialog } from "./erase-subject-dialog";

export function SubjectView({ subject, onLeave }: { subject: string; onLeave: () => void }): ReactNode {
  const { name } = useStore();
  const erases = useMay("write");
  const [erasing, setErasing] = useState(false);
  const filters = { view: "all", subject };
  const list = useInfiniteQuery(memoriesQuery(name, filters));
  const preview = useQuery(previewQuery(name, { subject }));
  const page = list.data?.pages[0];
  const rows = list.data?.pages.flatMap((each) => each.rows) ?? [];
  const link = (href: string, text: string): ReactNode => (
    <Link className="link" href={href}>
      {text}
    </Link>
  );

  return (
    <div className="relative grid min-h-0 flex-1 grid-cols-1 content-start gap-4 overflow-y-auto p-4">
      <div className="flex items-center gap-2">
        <Button variant="ghost" size="icon" aria-label="All subjects" onClick={onLeave}>
          <ArrowLeft />
        </Button>
        <h2 className="min-w-0 flex-1 text-[0.9375rem] font-semibold wrap-anywhere">{subject}</h2>
        {page && page.total > 0 && <ExportMenu subject={subject} />}
        {erases && page && (
          <Button variant="danger" onClick={() => setErasing(true)}>
            Erase subject
          </Button>
        )}
      </div>
      <Card
        title="Note, with no query"
        aside={link(storePath(name, "preview", { subject }), "Try a turn in the preview")}
      >
        <Loaded query={preview}>{(answer) => <NoteView answer={answer} />}</Loaded>
      </Card>
      <Card
        title="Memories, withheld too"
        aside={link(memoriesPath(name, filters), "Search and filter")}
        flush
      >
        <Loaded query={{ data: page, error: list.error, refetch: list.refetch }}>
          {({ total, confidence_floor }) =>
            total === 0 ? (
              <Empty title="No memories">Names are compared exactly, so check the spelling and case.</Empty>
            ) : (
              <>
                <MemoryTable rows={rows} floor={confidence_floor} />
                <ShowMore list={list}>
                  {formatCount(rows.length)} of {formatCount(total)}
                </ShowMore>
              </>
            )
          }
        </Loaded>
      </Card>
      <MemoryPanel />
      {erasing && page && (
        <EraseSubjectDialog
          subject={subject}
          memories={page.total}
          onClose={() => setErasing(false)}
          onDone={onLeave}
        />
      )}
    </div>
  );
}
