import { parse } from "@/lib/contract/parse";
import { type LeftOutReason, type Previewed, PreviewInput, type ScoreParts } from "@/lib/contract/recall";
import { type BoundReason, type Bounds, boundReason, byRank, importanceWeight } from "@/lib/domain/selection";
import type { WithheldReason } from "@/lib/domain/withheld";
import type { Found } from "@/lib/search/matches";
import type { SearchResult, Signals } from "@/lib/search/search";
import { isMeaningful, searchWords, storedTerms, type Word } from "@/lib/search/terms";
import { requireStoreAccess } from "../access";
import type { Context } from "../context";
import { presentMemory } from "../memories/present";
import type { MemoryRecord } from "../memories/record";
import { choose } from "./choose";
import { supposeAdmitted } from "./suppose-admitted";

const LEFT_OUT_SHOWN = 50;

type Examined = Found & { signals: Signals; fate: "attached" | "withheld" | BoundReason };

export async function preview(context: Context, storeName: string, input: unknown): Promise<Previewed> {
  requireStoreAccess(context.actor, storeName, "inspect");
  const { what_if: whatIf, ...request } = parse(PreviewInput, input);
  const records = whatIf?.admit?.length ? await supposeAdmitted(context, storeName, whatIf.admit) : undefined;
  const supposing = { floor: whatIf?.confidence_floor, records, examine };
  const { answer, examined, viewpoint } = await choose(context, storeName, request, supposing);

  const words = searchWords(request.query ?? "").filter(isMeaningful);
  const attached = examined
    .filter(({ fate }) => fate === "attached")
    .map((match) => scoreParts(match, words));
  const leftOut = examined.flatMap(({ fate, ...match }) => {
    if (fate === "attached") return [];
    const memory = presentMemory(match.record, viewpoint);
    const unasked = memory.tier === "archival" && !request.include_archival;
    const reason = fate === "withheld" ? withheldReason(memory.withheld, unasked) : fate;
    return reason ? { ...scoreParts(match, words), reason, memory } : [];
  });
  return { ...answer, explanation: { attached, left_out: leftOut } };
}

function examine(result: SearchResult, attached: Found[], bounds: Bounds): Examined[] {
  const as = (fate: Examined["fate"], match: Found): Examined => ({
    ...match,
    fate,
    signals: result.signalsOf(match),
  });
  const dropped = result
    .bestServed(LEFT_OUT_SHOWN + attached.length, () => true)
    .filter((match) => !attached.some(({ seq }) => seq === match.seq))
    .map((match) => as(boundReason(match, attached, bounds), match));
  const withheld = result.bestWithheld(LEFT_OUT_SHOWN, () => true).map((match) => as("withheld", match));
  const leftOut = [...dropped, ...withheld].sort(byRank).slice(0, LEFT_OUT_SHOWN);
  return [...attached.map((match) => as("attached", match)), ...leftOut];
}

/** The floor comes last, so that `below_floor` means that elevating the memory would be enough. */
function withheldReason(
  reasons: readonly WithheldReason[],
  unaskedArchival: boolean,
): LeftOutReason | undefined {
  return reasons.find((reason) => reason !== "below_floor") ?? (unaskedArchival ? "archival" : reasons[0]);
}

function scoreParts(
  match: Found & { signals: Signals; record: MemoryRecord },
  words: readonly Word[],
): ScoreParts {
  const terms = new Set(storedTerms(match.record.body).split(" "));
  return {
    id: match.record.id,
    score: match.score,
    ...match.signals,
    importance: importanceWeight(match.importance),
    matched_words: words.filter(({ term }) => terms.has(term)).map(({ word }) => word),
  };
}
