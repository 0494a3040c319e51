import { useQueryState } from "nuqs";

/** The id of the memory that is open, which lives in the URL so that it can be linked to. */
export function useOpenMemory(): [string | null, (id: string | null) => void] {
  return useQueryState("memory");
}
