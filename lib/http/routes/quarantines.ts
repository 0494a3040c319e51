import { PageQuery } from "@/lib/contract/fields";
import { Quarantined, QuarantineInput, QuarantineList } from "@/lib/contract/quarantines";
import { quarantineAuthor } from "@/lib/operations/quarantines/create";
import { liftQuarantine } from "@/lib/operations/quarantines/lift";
import { listQuarantines } from "@/lib/operations/quarantines/list";
import { type Route, route, STORE } from "../route";

export const quarantineRoutes: Route[] = [
  {
    method: "GET",
    path: `${STORE}/quarantines`,
    name: "listQuarantines",
    summary: "List the quarantines in force, newest first",
    query: PageQuery,
    answer: QuarantineList,
    handle: ({ context, store, query }) => listQuarantines(context, store, query),
  },
  route({
    method: "POST",
    path: `${STORE}/quarantines`,
    name: "quarantineAuthor",
    summary: "Withhold all that an author wrote, and will write",
    body: QuarantineInput,
    answer: Quarantined,
    statuses: { 201: "In force.", 200: "A dry run." },
    status: ({ quarantine }: Quarantined) => (quarantine.id === null ? 200 : 201),
    handle: ({ context, store, body }) => quarantineAuthor(context, store, body),
  }),
  {
    method: "DELETE",
    path: `${STORE}/quarantines/:id`,
    name: "liftQuarantine",
    summary: "Lift a quarantine",
    handle: ({ context, store, id }) => liftQuarantine(context, store, id),
  },
];
