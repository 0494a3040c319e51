import { shellWord } from "@/components/connect/snippets";
import type { RecallInput } from "@/lib/contract/recall";
import { storeRoute } from "@/lib/queries/api";

/** The request that gives an agent the note on screen. */
export function recallCurl(publicUrl: string, store: string, input: RecallInput): string {
  return [
    `curl ${shellWord(publicUrl.replace(/\/$/, "") + storeRoute(store, "/recall"))}`,
    `-H "Authorization: Bearer $CREDENCE_KEY"`,
    "-H 'Content-Type: application/json'",
    `-d ${shellWord(JSON.stringify(input))}`,
  ].join(" \\\n  ");
}
