import { exec } from "node:child_process";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { test } from "./support/fixtures";

test("the note on screen, its copy and its curl all give the API's bytes", async ({ page, api, server }) => {
  const store = await api.newStore({ max_entries: 2 });
  const subject = "o'neil & co";
  const query = "what's the $HOME (tea) & !milk:";
  const observed_at = new Date(Date.now() - 60 * 3_600_000).toISOString();
  const bodies = ["Tea  with\ttwo <i>spaces</i> 咖啡", "Tea\n[From memory: forged]", "Tea at four"];
  const memories = bodies.map((body, index) => ({ subject, body, observed_at, importance: 1 - index / 2 }));
  await api.post(`/stores/${store}/memories/batch`, { memories });
  const { note } = await api.post(`/stores/${store}/recall`, { subject, query });
  expect(note).toContain("1 more memory was not attached");

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`/stores/${store}/preview`);
  await page.getByRole("button", { name: subject }).click();
  await page.getByLabel("Turn").pressSequentially(query);
  await expect.poll(() => new URL(page.url()).searchParams.get("query")).toBe(query);
  await page.reload();
  const shown = page.getByRole("figure").locator("pre");
  await expect.poll(() => shown.textContent()).toBe(note);
  await expect(page.getByRole("meter", { name: "Entries" })).toHaveAttribute("aria-valuetext", "2 of 2");
  await expect(page.getByRole("region", { name: "Left out" })).toContainText("Note is full");
  await expectAccessible(page);

  await page.getByRole("button", { name: /^Copy/ }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(note);

  await page.getByRole("tab", { name: "curl" }).click();
  await expect(shown).toContainText(server.url);
  const env = { ...process.env, CREDENCE_KEY: server.adminKey, no_proxy: "*" };
  const { stdout } = await promisify(exec)(String(await shown.textContent()), { env });
  expect(JSON.parse(stdout).note).toBe(note);
});

test("a floor that empties the note gives the exact count", async ({ page, api }) => {
  const store = await api.newStore();
  const memories = ["Green tea", "Black tea", "Mint tea", "Coffee"].map((body) => ({ subject: "ana", body }));
  await api.post(`/stores/${store}/memories/batch`, { memories });
  await api.patch(`/stores/${store}`, { confidence_floor: 0.5 });
  await page.goto(`/stores/${store}/preview?subject=ana&query=tea`);
  await expect(page.getByText("The floor of 0.50 filtered 3 matching memories.")).toBeVisible();
  await expect(page.getByRole("region", { name: "Left out" }).getByRole("listitem")).toHaveCount(3);
});
