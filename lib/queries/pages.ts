import type { InfiniteData, UseInfiniteQueryOptions } from "@tanstack/react-query";
import type { LedgerRow } from "@/lib/contract/decisions";
import type { Page } from "@/lib/contract/fields";
import type { MemoryList, SubjectSummary } from "@/lib/contract/memories";
import type { LoggedRecall } from "@/lib/contract/recalls";
import { read, storeRoute, type UrlParameters } from "./api";

type Pages<Answer> = UseInfiniteQueryOptions<Answer, Error, InfiniteData<Answer>, string[], string | null>;

/** A list that grows by a page when asked. It is not polled, so no row moves under the pointer. */
function pages<Answer extends Page<unknown>>(
  store: string,
  route: string,
  parameters?: UrlParameters,
): Pages<Answer> {
  return {
    queryKey: [storeRoute(store, route, parameters), "pages"],
    queryFn: ({ pageParam, signal }) =>
      read(storeRoute(store, route, { ...parameters, cursor: pageParam }), signal),
    initialPageParam: null,
    getNextPageParam: (page) => page.next_cursor,
  };
}

export function memoriesQuery(store: string, filters: UrlParameters): Pages<MemoryList> {
  return pages(store, "/memories", filters);
}

export function ledgerPagesQuery(store: string): Pages<Page<LedgerRow>> {
  return pages(store, "/ledger");
}

export function recallPagesQuery(store: string, filters: UrlParameters): Pages<Page<LoggedRecall>> {
  return pages(store, "/recalls", filters);
}

export function subjectPagesQuery(store: string, q: string): Pages<Page<SubjectSummary>> {
  return pages(store, "/subjects", { q });
}
