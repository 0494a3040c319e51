import { parseAsBoolean, parseAsString, useQueryStates } from "nuqs";
import { useState } from "react";
import type { LoggedRecall } from "@/lib/contract/recalls";

export type Turn = { subject: string; query: string; tags: string; include_archival: boolean };

/** A longer turn stays out of the URL, where it would overflow the headers of every request. */
const LONGEST_IN_URL = 1_000;

const PARAMETERS = {
  tags: parseAsString.withDefault(""),
  include_archival: parseAsBoolean.withDefault(false),
};

/** Until they are edited, the subject and the turn are those of the logged recall, if one is open. */
export function useTurn(logged?: LoggedRecall): [Turn, (change: Partial<Turn>) => void] {
  const [linked, link] = useQueryStates({
    ...PARAMETERS,
    subject: parseAsString.withDefault(logged?.subject ?? ""),
    query: parseAsString.withDefault(logged?.query ?? ""),
  });
  const [long, setLong] = useState<string | null>(null);

  function change(next: Partial<Turn>): void {
    const tooLong = (next.query?.length ?? 0) > LONGEST_IN_URL;
    if (next.query !== undefined) setLong(tooLong ? next.query : null);
    link(tooLong ? { ...next, query: null } : next);
  }
  return [{ ...linked, query: long ?? linked.query }, change];
}
