import { Verified, VerifyQuery } from "@/lib/contract/verify";
import { verify } from "@/lib/operations/verify/verify";
import type { Route } from "../route";

export const serverRoutes: Route[] = [
  {
    method: "GET",
    path: "/v1/verify",
    name: "verify",
    summary: "Derive every memory's state again from the ledger, and report any difference",
    query: VerifyQuery,
    answer: Verified,
    handle: ({ context, query }) => verify(context, query),
  },
];
