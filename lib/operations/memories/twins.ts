import { sql } from "drizzle-orm";
import type { Queryable } from "@/db/connect";
import { value } from "@/db/statement";
import type { Draft } from "../lines/draft";
import { arrayOf, isId, type MemoryRecord, recordsWhere } from "./record";

type Sought = { scopeId: number; fingerprint: string; supersedes?: string | undefined };

const selectEarlier = recordsWhere(sql`id = any(${value("targets")}::text::uuid[] || array(
  select twin.id
  from unnest(${value("fingerprints")}::text::uuid[], ${value("scopes")}::text::bigint[]) sought (fingerprint, scope_id),
  lateral (
    select id from memories same where same.fingerprint = sought.fingerprint and same.scope_id = sought.scope_id offset 0
  ) twin))`);

/** The memories of a scope that have one body, in order of writing. */
export class Twins {
  private readonly groups = new Map<string, MemoryRecord[]>();

  /** Reads what the writes might repeat or correct into the draft. */
  static async load(tx: Queryable, draft: Draft, sought: readonly Sought[]): Promise<Twins> {
    const distinct = [...new Map(sought.map((each) => [keyOf(each), each])).values()];
    const earlier = await selectEarlier(tx, {
      targets: arrayOf(sought.map(({ supersedes }) => supersedes).filter(isId)),
      fingerprints: arrayOf(distinct.map(({ fingerprint }) => fingerprint)),
      scopes: arrayOf(distinct.map(({ scopeId }) => scopeId)),
    });
    const twins = new Twins();
    for (const memory of earlier) twins.of(memory).push(draft.track(memory));
    return twins;
  }

  of(sought: Pick<Sought, "scopeId" | "fingerprint">): MemoryRecord[] {
    const group = this.groups.get(keyOf(sought)) ?? [];
    this.groups.set(keyOf(sought), group);
    return group;
  }
}

function keyOf({ scopeId, fingerprint }: Pick<Sought, "scopeId" | "fingerprint">): string {
  return `${scopeId} ${fingerprint}`;
}
