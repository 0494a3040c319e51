import { expect, type Page } from "@playwright/test";
import type { Api } from "./api";

export const SAMPLE = "sample";

/** A sample store that no test has touched, loaded as a newcomer loads it. Ends on its Overview. */
export async function loadSample(page: Page, api: Api) {
  const { rows } = await api.get("/stores?limit=500");
  if (rows.some(({ name }: { name: string }) => name === SAMPLE)) await api.delete(`/stores/${SAMPLE}`);
  await page.goto(`/stores/${await api.newStore()}`);
  await page.getByRole("button", { name: "Load the sample store" }).click();
  await expect(page).toHaveURL(`/stores/${SAMPLE}`, { timeout: 45_000 });
}
