import type { StoreAnswer } from "@/lib/contract/stores";
import { openStore } from "../access";
import type { Context } from "../context";
import { presentStore } from "./present";

export async function getStore(context: Context, name: string): Promise<StoreAnswer> {
  return { store: presentStore(await openStore(context, name, "inspect")) };
}
