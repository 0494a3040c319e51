import { parseAsBoolean, parseAsString, useQueryStates } from "nuqs";
import { useState } from "react";

export type Turn = { subject: string; query: string; tags: string; include_archival: boolean };

/** A longer turn stays out of the URL, where it would overflow the headers of every request. */
const LONGEST_IN_URL = 1_000;

const PARAMETERS = {
  subject: parseAsString.withDefault(""),
  query: parseAsString.withDefault(""),
  tags: parseAsString.withDefault(""),
  include_archival: parseAsBoolean.withDefault(false),
};

export function useTurn(): [Turn, (change: Partial<Turn>) => void] {
  const [linked, link] = useQueryStates(PARAMETERS);
  const [long, setLong] = useState<string | null>(null);

  function change(next: Partial<Turn>): void {
    const tooLong = (next.query?.length ?? 0) > LONGEST_IN_URL;
    if (next.query !== undefined) setLong(tooLong ? next.query : null);
    link(tooLong ? { ...next, query: null } : next);
  }
  return [{ ...linked, query: long ?? linked.query }, change];
}
