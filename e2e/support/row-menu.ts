import type { Page } from "@playwright/test";

export async function chooseInRow(page: Page, name: string, action: string) {
  await page.getByRole("button", { name: `Actions: ${name}`, exact: true }).click();
  await page.getByRole("menuitem", { name: action }).click();
}
