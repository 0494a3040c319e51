import { expect } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { test } from "./support/fixtures";
import { loadSample, SAMPLE } from "./support/sample";

const STORE = `/stores/${SAMPLE}`;

test("a steward sees memories by class, elevates a row, admits a claim and finds both in the preview", async ({
  page,
  api,
}) => {
  await loadSample(page, api);
  const go = (name: string) => page.getByRole("navigation").getByText(name, { exact: true }).click();
  const census = await api.get(`${STORE}/census`);

  await go("Memories");
  for (const [name, label] of [
    ["knowledge", "Knowledge"],
    ["telemetry", "Telemetry"],
  ] as const) {
    const { served } = census.by_class[name];
    await page.getByRole("tab", { name: `${label} ${served}` }).click();
    await expect(page.locator("tbody tr")).toHaveCount(served);
    await expect(page.locator("tbody tr").filter({ hasNotText: label })).toHaveCount(0);
  }

  const [row] = (
    await api.get(`${STORE}/memories?view=below_floor&assessed=false&bucket=learned&class=unstamped`)
  ).rows;
  const [claim] = (
    await api.get(`${STORE}/memories?view=candidates&confidence_from=${census.confidence_floor}`)
  ).rows;
  const turn = { subject: row.subject, query: `${row.body} ${claim.body}` };
  const before = String((await api.post(`${STORE}/recall`, turn)).note);
  expect(before).not.toContain(row.body);
  expect(before).not.toContain(claim.body);

  await go("Review");
  await page.getByRole("button", { name: claim.body }).click();
  await page.keyboard.press("a");
  await expect(page.getByText("Admitted. Now served")).toBeVisible();
  await page.getByRole("tab", { name: "Below the floor" }).click();
  await page.getByRole("button", { name: row.body }).click();
  await page.getByRole("button", { name: "Elevate to" }).click();
  await expect(page.getByText(/Assessed at .* Now served/)).toBeVisible();

  await go("Note preview");
  await page.getByRole("combobox", { name: "Subject" }).fill(turn.subject);
  await page.getByLabel("Turn").fill(turn.query);
  const note = page.getByRole("figure").locator("pre");
  await expect(note).toContainText(`ago] ${row.body}`);
  await expect(note).toContainText(`admitted)] ${claim.body}`);
});

test("a steward's screens are accessible in the dark, at the width of a phone", async ({ page, api }) => {
  await loadSample(page, api);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 390, height: 844 });
  for (const screen of ["memories?view=all", "review?queue=below_floor", "preview"]) {
    await page.goto(`${STORE}/${screen}`);
    await expectAccessible(page);
  }
});
