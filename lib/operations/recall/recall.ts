import { parse } from "@/lib/contract/parse";
import { type Recalled, RecallInput } from "@/lib/contract/recall";
import { requireStoreAccess } from "../access";
import type { Context } from "../context";
import { choose } from "./choose";

export async function recall(context: Context, storeName: string, input: unknown): Promise<Recalled> {
  requireStoreAccess(context.actor, storeName, "recall");
  const { answer } = await choose(context, storeName, parse(RecallInput, input));
  return answer;
}
