import { parse } from "@/lib/contract/parse";
import { WriteBatchInput, type Written, type WrittenBatch } from "@/lib/contract/writes";
import { requireStoreAccess } from "../access";
import type { Context } from "../context";
import { onlyResult } from "../only-result";
import { writeMany } from "./write-many";

export async function writeMemory(context: Context, storeName: string, input: unknown): Promise<Written> {
  requireStoreAccess(context.actor, storeName, "write");
  return onlyResult(await writeMany(context, storeName, [input]));
}

export async function writeBatch(context: Context, storeName: string, input: unknown): Promise<WrittenBatch> {
  requireStoreAccess(context.actor, storeName, "write");
  return { results: await writeMany(context, storeName, parse(WriteBatchInput, input).memories) };
}
