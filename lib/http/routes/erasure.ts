import { Erased, EraseSubjectQuery } from "@/lib/contract/erasure";
import { eraseMemory } from "@/lib/operations/erasure/erase-memory";
import { eraseSubject } from "@/lib/operations/erasure/erase-subject";
import { type Route, STORE } from "../route";

export const erasureRoutes: Route[] = [
  {
    method: "DELETE",
    path: `${STORE}/memories/:id`,
    name: "eraseMemory",
    summary: "Erase a memory; its current version takes the earlier ones too",
    answer: Erased,
    handle: ({ context, store, id }) => eraseMemory(context, store, id),
  },
  {
    method: "DELETE",
    path: `${STORE}/memories`,
    name: "eraseSubject",
    summary: "Erase a subject and all its memories",
    query: EraseSubjectQuery,
    answer: Erased,
    handle: ({ context, store, query }) => eraseSubject(context, store, query),
  },
];
