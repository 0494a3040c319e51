import { expect, type Page } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { test } from "./support/fixtures";

const LINES = [
  '{"subject": "ana", "body": "Drinks tea.", "_confidence": 0.9}',
  '{"subject": "ana", "body": "Works nights."}',
  "<b>not JSON</b>",
  '{"subject": "ben", "body": "Has a cat."}',
].join("\n");

async function drop(page: Page, text: string) {
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([content], "notes.jsonl"));
    return transfer;
  }, text);
  await page.getByText("Drop a file").dispatchEvent("drop", { dataTransfer });
}

async function openImport(page: Page, store: string) {
  await page.goto(`/stores/${store}`);
  await page.getByRole("link", { name: "Import a file" }).click();
}

for (const [policy, question] of [
  ["hold", "would hold 2 lines for review"],
  ["refuse", "would refuse the lines that have no confidence"],
] as const) {
  test(`asks for a confidence where the floor would ${policy}`, async ({ page, api }) => {
    const store = await api.newStore({ confidence_floor: 0.5, on_below_floor: policy });
    await openImport(page, store);
    await drop(page, LINES);
    await expect(page.getByText(question)).toBeVisible();
    expect((await api.get(`/stores/${store}/census`)).total).toBe(0);
    await expectAccessible(page);

    await page.getByLabel("Confidence").fill("0.8");
    await expect(page.getByRole("button", { name: /^Import \d/ })).toBeDisabled();
    await page.getByRole("button", { name: "Check again" }).click();
    await page.getByRole("button", { name: "Import 3 memories" }).click();

    await expect(page.getByRole("region", { name: "Import finished" })).toContainText("Stored 3");
    await expect(page.getByRole("row", { name: /^3 .*JSON/ })).toBeVisible();
    expect(await api.get(`/stores/${store}/census`)).toMatchObject({ total: 3, served: 3 });
  });
}

test("takes a chosen file that is larger than a server action's body", async ({ page, api }) => {
  const store = await api.newStore();
  const lines = Array.from({ length: 600 }, (_, index) =>
    JSON.stringify({ subject: "ana", body: `Entry ${index}. ${"filler ".repeat(280)}` }),
  );
  await openImport(page, store);
  await page
    .getByLabel("Drop a file")
    .setInputFiles({ name: "large.jsonl", mimeType: "text/plain", buffer: Buffer.from(lines.join("\n")) });
  await page.getByRole("button", { name: "Import 600 memories" }).click();
  await expect(page.getByRole("region", { name: "Import finished" })).toContainText("Stored 600", {
    timeout: 30_000,
  });
});

test("asks whose pasted text it is, and lets the format found be overridden", async ({ page, api }) => {
  const store = await api.newStore();
  await openImport(page, store);
  await page.getByRole("tab", { name: "Paste text" }).click();
  await page.getByLabel("Text to import").fill("# Habits\n- Drinks tea.\n- Works nights.");
  await page.getByRole("button", { name: "Check the text" }).click();
  const dryRun = page.getByRole("region", { name: "Dry run" });
  await expect(dryRun).toContainText("Read as Markdown notes");
  await expect(page.getByText("Whose memories are these?")).toBeVisible();
  await expectAccessible(page);

  await page.getByLabel("Subject", { exact: true }).fill("ana");
  await page.getByLabel("Format").selectOption("text");
  await page.getByRole("button", { name: "Check again" }).click();
  await expect(dryRun).toContainText("Read as Text");
  await page.getByRole("button", { name: /^Import \d/ }).click();
  await expect(page.getByRole("region", { name: "Import finished" })).toContainText("Read as Text");
  const { rows } = await api.get(`/stores/${store}/memories?subject=ana`);
  expect(rows[0].body).toMatch(/^(- )?Works nights\.$/);
});
