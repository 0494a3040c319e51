import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { onScreen, storeWithClaims } from "./support/review";
import { loadSample, SAMPLE } from "./support/sample";

test("an empty store offers a file and an agent", async ({ page, api }) => {
  await page.goto(`/stores/${await api.newStore()}`);
  const main = page.getByRole("main");
  await main.getByRole("link", { name: "Import a file" }).click();
  await expect(page.getByRole("heading", { name: "Import and export" })).toBeVisible();
  await page.goBack();
  await main.getByRole("link", { name: "Connect an agent" }).click();
  await expect(page.getByRole("button", { name: "Make the key" })).toBeVisible();
});

test("an empty store shows that its writes are being refused", async ({ page, api }) => {
  const store = await api.newStore({ confidence_floor: 0.8, on_below_floor: "refuse" });
  await expect(api.post(`/stores/${store}/memories`, { subject: "ana", body: "Tea." })).rejects.toThrow(
    "422",
  );
  await page.goto(`/stores/${store}`);
  await page.getByRole("link", { name: "Refused writes 1" }).click();
  await expect(page.getByRole("row", { name: /No confidence given/ })).toBeVisible();
});

test("each number on the sample's overview links to as many rows", async ({ page, api }) => {
  await loadSample(page, api);
  const census = await api.get(`/stores/${SAMPLE}/census`);
  await expect(page.getByRole("link", { name: `Awaiting admission ${census.candidates}` })).toBeVisible();
  await expect(page.getByRole("link", { name: /writes? on/ }).nth(5)).toBeVisible();
  await expect(page.getByRole("region", { name: "Latest decisions" }).getByRole("listitem")).toHaveCount(5);

  const links = await page
    .locator('main a[href*="/memories"]:not([href*="memory="])')
    .evaluateAll((all: HTMLAnchorElement[]) =>
      all.map((link) => ({ search: link.search, name: link.ariaLabel ?? link.textContent })),
    );
  expect(links.length).toBeGreaterThan(20);
  for (const { search, name } of links) {
    const { total } = await api.get(`/stores/${SAMPLE}/memories${search}`);
    expect(Number(name.match(/\d+/)?.[0]), `${name} at ${search}`).toBe(total);
  }
});

test("the overview folds a batch of decisions into one line, and leaves keys to Activity", async ({
  page,
  api,
}) => {
  const { store } = await storeWithClaims(api, { One: 0.9, Two: 0.9, Three: 0.9 });
  await page.goto(`/stores/${store}/review`);
  await expect(onScreen(page)).toHaveText("One");
  for (const key of "sa") await page.keyboard.press(key);
  await expect(page.getByText("Admitted: 3 memories")).toBeVisible();
  await api.post("/keys", { name: "newcomer", role: "agent", store });
  await page.keyboard.press("1");
  const lines = page.getByRole("region", { name: "Latest decisions" }).getByRole("listitem");
  await expect(lines).toHaveText([/admitted 3 memories/]);
});
