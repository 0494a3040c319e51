import type { InfiniteData, UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { formatCount } from "@/components/ui/format";
import { ShowMore } from "@/components/ui/show-more";
import { Loaded } from "@/components/ui/states";
import type { MemoryList } from "@/lib/contract/memories";
import { MemoryTable } from "./memory-table";

type Props = { list: UseInfiniteQueryResult<InfiniteData<MemoryList>>; empty: ReactNode };

export function PagedMemories({ list, empty }: Props): ReactNode {
  const rows = list.data?.pages.flatMap((page) => page.rows) ?? [];
  return (
    <Loaded query={{ data: list.data?.pages[0], error: list.error, refetch: list.refetch }}>
      {({ total, confidence_floor: floor }) =>
        rows.length === 0 ? (
          empty
        ) : (
          <>
            <MemoryTable rows={rows} floor={floor} />
            <ShowMore list={list}>
              {formatCount(rows.length)} of {formatCount(total)}
            </ShowMore>
          </>
        )
      }
    </Loaded>
  );
}
