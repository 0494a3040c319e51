import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import Link from "next/link";
import { parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { SubjectInput } from "@/components/memory/subject-input";
import { useOpenMemory } from "@/components/memory/use-open-memory";
import { useStore } from "@/components/shell/current-store";
import { storePath } from "@/components/shell/paths";
import { Button } from "@/components/ui/button";
import { plural } from "@/components/ui/format";
import { ShowMore } from "@/components/ui/show-more";
import { Empty, Loaded } from "@/components/ui/states";
import { useDebounced } from "@/components/ui/use-debounced";
import { recallPagesQuery } from "@/lib/queries/pages";
import { RecallRow } from "./recall-row";

const FILTERS = { subject: parseAsString.withDefault(""), memory_id: parseAsString };

export function RecallLog(): ReactNode {
  const { name, recall_log_days: days } = useStore();
  const [, open] = useOpenMemory();
  const [{ subject, memory_id }, filter] = useQueryStates(FILTERS);
  const list = useInfiniteQuery({
    ...recallPagesQuery(name, { subject: useDebounced(subject).trim(), memory_id }),
    placeholderData: keepPreviousData,
  });
  const filtered = subject !== "" || memory_id !== null;
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2 border-b px-4 py-2">
        <div className="w-56">
          <SubjectInput
            aria-label="Subject"
            placeholder="Any subject"
            value={subject}
            onChange={(typed) => filter({ subject: typed })}
          />
        </div>
        {memory_id && (
          <p>
            Only those that carried{" "}
            <button type="button" className="link" onClick={() => open(memory_id)}>
              this memory
            </button>
          </p>
        )}
        {filtered && (
          <Button size="small" onClick={() => filter(null)}>
            Show all
          </Button>
        )}
        <Link className="link ml-auto text-xs text-muted" href={`${storePath(name, "settings")}#recall-log`}>
          {days === 0 ? "The log is off" : `Kept for ${plural(days, "day")}`}
        </Link>
      </div>
      <Loaded query={list}>
        {({ pages }) => {
          const rows = pages.flatMap((page) => page.rows);
          if (rows.length === 0) {
            return (
              <Empty title={filtered ? "No logged recall matches" : "No recalls are logged"}>
                {days === 0
                  ? "This store logs none. Turn the log on under Floor and policy."
                  : "Each recall that an agent makes appears here. Previews do not."}
              </Empty>
            );
          }
          return (
            <>
              <ol aria-label="Logged recalls" className="divide-y">
                {rows.map((recall) => (
                  <li key={recall.id}>
                    <RecallRow recall={recall} />
                  </li>
                ))}
              </ol>
              <ShowMore list={list}>{plural(rows.length, "recall")}</ShowMore>
            </>
          );
        }}
      </Loaded>
    </>
  );
}
