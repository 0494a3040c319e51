import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { parseAsString, useQueryState } from "nuqs";
import { type ReactNode, useRef } from "react";
import { useTyping } from "@/components/memory/use-typing";
import { useStore } from "@/components/shell/current-store";
import { Age } from "@/components/ui/age";
import { Input } from "@/components/ui/field";
import { formatCount, plural } from "@/components/ui/format";
import { ShowMore } from "@/components/ui/show-more";
import { Empty, Loaded } from "@/components/ui/states";
import { Term } from "@/components/ui/term";
import { useDebounced } from "@/components/ui/use-debounced";
import { useKey } from "@/components/ui/use-key";
import { LIMITS } from "@/lib/contract/limits";
import type { SubjectSummary } from "@/lib/contract/memories";
import { subjectPagesQuery } from "@/lib/queries/pages";
import { countQuery } from "@/lib/queries/reads";

/** A short name may be a part of thousands of others, so it is looked up by itself too. */
function useExactMatch(store: string, subject: string): SubjectSummary[] {
  const { data } = useQuery({ ...countQuery(store, { view: "all", subject }), enabled: subject !== "" });
  const latest = subject ? data?.rows[0] : undefined;
  return data && latest ? [{ subject, memories: data.total, last_written_at: latest.created_at }] : [];
}

type Props = { onChoose: (subject: string) => void };

export function SubjectFinder({ onChoose }: Props): ReactNode {
  const { name } = useStore();
  const [typed, setTyped] = useQueryState("q", parseAsString.withDefault(""));
  const typing = useTyping(typed, setTyped);
  const q = useDebounced(typed);
  const list = useInfiniteQuery({ ...subjectPagesQuery(name, q), placeholderData: keepPreviousData });
  const exact = useExactMatch(name, q);
  const others = list.data?.pages.flatMap((page) => page.rows) ?? [];
  const rows = [...exact, ...others.filter(({ subject }) => subject !== exact[0]?.subject)];
  const search = useRef<HTMLInputElement>(null);
  useKey("/", () => search.current?.select());

  return (
    <>
      <div className="shrink-0 border-b px-4 py-3">
        <Input
          ref={search}
          type="search"
          aria-label="Find a subject"
          placeholder="Find by any part of the name"
          className="sm:max-w-72"
          maxLength={LIMITS.name}
          spellCheck={false}
          autoCapitalize="none"
          {...typing}
        />
      </div>
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <Loaded query={list}>
          {() =>
            rows.length > 0 ? (
              <>
                <SubjectTable rows={rows} onChoose={onChoose} />
                <ShowMore list={list}>{plural(rows.length, "subject")}</ShowMore>
              </>
            ) : q ? (
              <Empty title="No subject matches">Try a shorter part of the name.</Empty>
            ) : (
              <Empty title="No subjects yet">A subject appears with its first memory.</Empty>
            )
          }
        </Loaded>
      </div>
    </>
  );
}

function SubjectTable({ rows, onChoose }: Props & { rows: SubjectSummary[] }): ReactNode {
  return (
    <table aria-label="Subjects" className="data-table table-fixed">
      <thead>
        <tr>
          <th>
            <Term name="subject">Subject</Term>
          </th>
          <th className="w-24 text-right">Memories</th>
          <th className="w-28 text-right">Last written</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ subject, memories, last_written_at }) => (
          <tr key={subject} className="relative hover:bg-subtle">
            <td>
              <button
                type="button"
                className="text-left font-medium outline-none wrap-anywhere after:absolute after:inset-0 after:-outline-offset-2 after:outline-accent focus-visible:after:outline-2 focus-visible:after:outline-solid"
                onClick={() => onChoose(subject)}
              >
                {subject}
              </button>
            </td>
            <td className="text-right text-muted tabular-nums">{formatCount(memories)}</td>
            <td className="text-right text-muted">
              <Age time={last_written_at} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
