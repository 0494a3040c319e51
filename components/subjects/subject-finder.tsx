import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { Contact } from "lucide-react";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { AwaitingAgents } from "@/components/connect/awaiting-agents";
import { CountLink } from "@/components/lists/count-link";
import { RowLink } from "@/components/lists/row-link";
import { SearchBox } from "@/components/lists/search-box";
import { useRowKeys } from "@/components/lists/use-row-keys";
import { useStore } from "@/components/shell/current-store";
import { storePath } from "@/components/shell/paths";
import { Age } from "@/components/ui/age";
import { plural } from "@/components/ui/format";
import { ShowMore } from "@/components/ui/show-more";
import { Empty, Loaded } from "@/components/ui/states";
import { Term } from "@/components/ui/term";
import { useDebounced } from "@/components/ui/use-debounced";
import type { SubjectSummary } from "@/lib/contract/memories";
import { subjectPagesQuery } from "@/lib/queries/pages";
import { countQuery } from "@/lib/queries/reads";

/** A short name may be a part of thousands of others, so it is looked up by itself too. */
function useExactMatch(store: string, subject: string): SubjectSummary[] {
  const { data } = useQuery({ ...countQuery(store, { view: "all", subject }), enabled: subject !== "" });
  const latest = subject ? data?.rows[0] : undefined;
  return data && latest ? [{ subject, memories: data.total, last_written_at: latest.created_at }] : [];
}

export function SubjectFinder(): ReactNode {
  const { name } = useStore();
  const [typed, setTyped] = useQueryState("q", { defaultValue: "" });
  const q = useDebounced(typed);
  const list = useInfiniteQuery({ ...subjectPagesQuery(name, q), placeholderData: keepPreviousData });
  const exact = useExactMatch(name, q);
  const others = list.data?.pages.flatMap((page) => page.rows) ?? [];
  const rows = [...exact, ...others.filter(({ subject }) => subject !== exact[0]?.subject)];

  return (
    <>
      <SearchBox
        label="Find a subject"
        placeholder="Find by any part of the name"
        value={typed}
        onChange={setTyped}
      />
      <div className="overflow-hidden rounded-lg border">
        <Loaded query={list}>
          {() =>
            rows.length > 0 ? (
              <>
                <SubjectTable rows={rows} q={typed} />
                <ShowMore list={list}>
                  {list.hasNextPage && "The first "}
                  {plural(rows.length, "subject")}
                </ShowMore>
              </>
            ) : q ? (
              <Empty title="No subject matches">Try a shorter part of the name.</Empty>
            ) : (
              <AwaitingAgents title="No subjects yet" icon={Contact}>
                A subject appears with its first memory.
              </AwaitingAgents>
            )
          }
        </Loaded>
      </div>
    </>
  );
}

/** A link keeps `q`, so that the way back finds the same list. */
function SubjectTable({ rows, q }: { rows: SubjectSummary[]; q: string }): ReactNode {
  const { name } = useStore();
  useRowKeys();
  return (
    <table aria-label="Subjects" className="data-table table-fixed">
      <thead>
        <tr>
          <th>
            <Term name="subject">Subject</Term>
          </th>
          <th className="w-24 text-right">Memories</th>
          <th className="w-32 text-right max-sm:hidden">Last write</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ subject, memories, last_written_at }) => (
          <tr key={subject} className="relative hover:bg-subtle">
            <td>
              <RowLink href={storePath(name, "subjects", { q, subject })}>{subject}</RowLink>
            </td>
            <td className="text-right">
              <CountLink store={name} filters={{ view: "all", subject }} count={memories} />
            </td>
            <td className="text-right text-muted max-sm:hidden">
              <Age time={last_written_at} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
