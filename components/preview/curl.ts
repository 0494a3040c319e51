import type { RecallInput } from "@/lib/contract/recall";
import { storeRoute } from "@/lib/queries/api";

function quote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** The request that gives an agent the note on screen. */
export function recallCurl(publicUrl: string, store: string, input: RecallInput): string {
  return [
    `curl ${quote(publicUrl.replace(/\/$/, "") + storeRoute(store, "/recall"))}`,
    `-H "Authorization: Bearer $CREDENCE_KEY"`,
    "-H 'Content-Type: application/json'",
    `-d ${quote(JSON.stringify(input))}`,
  ].join(" \\\n  ");
}
