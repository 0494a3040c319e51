import { EvidenceList } from "@/lib/contract/fields";
import type { Evidence } from "@/lib/domain/vocabulary";
import type { Row } from "@/lib/formats/format";
import { isOwnMemory } from "@/lib/formats/to-write";
import type { Context } from "../context";
import { isId } from "../is-id";
import { findMemories } from "../memories/record";

/**
 * An exported claim may cite a memory that is in another store, or has been erased. The gate would refuse it,
 * so such a citation becomes text that says so. The claim is a candidate, and a steward weighs what is left.
 */
export async function keepCitations({ db, actor }: Context, storeId: number, rows: Row[]): Promise<Row[]> {
  const evidence = rows.map(exportedEvidence);
  const cited = new Set(
    evidence
      .flat()
      .filter(citesMemory)
      .map(({ ref }) => ref),
  );
  if (cited.size === 0) return rows;
  const here = new Set((await findMemories(db, storeId, actor, [...cited])).map(({ id }) => id));

  const keep = (piece: Evidence): Evidence =>
    citesMemory(piece) && !here.has(piece.ref)
      ? { kind: "text", ref: `Cited the memory ${piece.ref} when exported; it is not in this store.` }
      : piece;
  return rows.map((row, at) =>
    "fields" in row && evidence[at]?.some(citesMemory)
      ? { ...row, fields: { ...row.fields, evidence: evidence[at].map(keep) } }
      : row,
  );
}

/** In a row that was written by hand, an unknown id is more likely a mistake, and is left for the gate. */
function exportedEvidence(row: Row): Evidence[] {
  if ("fault" in row || !isOwnMemory(row.fields)) return [];
  return EvidenceList.safeParse(row.fields.evidence).data ?? [];
}

function citesMemory({ kind, ref }: Evidence): boolean {
  return kind === "memory" && isId(ref);
}
