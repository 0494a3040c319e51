import type { Page } from "@playwright/test";
import type { Api } from "./api";

export const onScreen = (page: Page) => page.getByRole("article").getByRole("heading", { level: 2 });

/** A store with a floor of 0.7, and these candidates with their confidences. */
export async function storeWithClaims(api: Api, claims: Record<string, number>) {
  const store = await api.newStore({ confidence_floor: 0.7, on_below_floor: "hold" });
  for (const [body, _confidence] of Object.entries(claims)) {
    const evidence = [{ kind: "url", ref: "https://wiki.example.com/policy" }];
    await api.post(`/stores/${store}/memories`, { bucket: "system", body, _confidence, evidence });
  }
  const read = async () => (await api.get(`/stores/${store}/memories?view=all&order=oldest&limit=500`)).rows;
  const statuses = async () => (await read()).map(({ status }: { status: string }) => status);
  const decide = async (at: number, decision: object) =>
    api.post(`/stores/${store}/memories/${(await read())[at].id}/decisions`, decision);
  return { store, read, statuses, decide };
}
