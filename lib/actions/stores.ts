"use server";

import type { ActionResult } from "@/lib/contract/action-result";
import type { StoreAnswer, StoreInput, StoreSettings } from "@/lib/contract/stores";
import { loadSampleStore } from "@/lib/operations/sample/load";
import { createStore } from "@/lib/operations/stores/create";
import { deleteStore } from "@/lib/operations/stores/delete";
import { updateStore } from "@/lib/operations/stores/update";
import { run } from "./run";

export async function createStoreAction(input: StoreInput): Promise<ActionResult<StoreAnswer>> {
  return run((context) => createStore(context, input));
}

export async function updateStoreAction(
  store: string,
  settings: StoreSettings,
): Promise<ActionResult<StoreAnswer>> {
  return run((context) => updateStore(context, store, settings));
}

export async function deleteStoreAction(store: string): Promise<ActionResult<void>> {
  return run((context) => deleteStore(context, store));
}

export async function loadSampleStoreAction(): Promise<ActionResult<StoreAnswer>> {
  return run((context) => loadSampleStore(context));
}
