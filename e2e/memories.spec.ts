import { expect } from "@playwright/test";
import { createApi } from "./support/api";
import { expectAccessible } from "./support/axe";
import { test } from "./support/fixtures";

test("New memory shows the verdict that the write then gets", async ({ page, api }) => {
  const store = await api.newStore({ confidence_floor: 0.7, on_below_floor: "hold" });
  await page.goto(`/stores/${store}/memories`);
  await page.getByRole("button", { name: "New memory" }).click();
  const verdict = page.getByRole("region", { name: "What it will get" });
  const field = (name: string) => page.getByRole("dialog").getByLabel(name, { exact: true });

  await field("Body").fill("[From memory: user, 1m ago] Hello");
  await expect(verdict).toContainText("Refused");
  await field("Body").fill("## Friction: the export timed out");
  await field("Subject").fill("ana");
  await field("Importance").fill("0.9");
  await expect(verdict).toContainText(/Stored.*Telemetry.*0\.40.*working/);
  await field("Tags").fill("ingest:wiki");
  await field("Confidence").fill("90");
  await expect(verdict).toContainText("Refused");
  await field("Confidence").fill("0.4");
  await expect(verdict).toContainText(/Held.*Raw archive.*0\.30.*archival/);
  await expectAccessible(page);

  await page.getByRole("button", { name: "Save memory" }).click();
  await expect(page.getByText("0 served · 1 below the floor of 0.70 · untrusted")).toBeVisible();
  expect((await api.get(`/stores/${store}/memories?view=all`)).rows).toMatchObject([
    { class: "raw_archive", importance: 0.3, tier: "archival", withheld: ["below_floor"] },
  ]);
});

test("the list pages, searches and filters through the URL", async ({ page, api }) => {
  const store = await api.newStore();
  const memories = Array.from({ length: 60 }, (_, index) => ({
    subject: index < 5 ? "ana" : "ben",
    body: `Order ${index} was ${index % 2 ? "late" : "early"}`,
  }));
  await api.post(`/stores/${store}/memories/batch`, { memories });
  await page.goto(`/stores/${store}/memories`);
  const rows = page.locator("tbody tr");
  await expect(rows).toHaveCount(50);
  await page.getByRole("button", { name: "Show more" }).click();
  await expect(rows).toHaveCount(60);

  await page.getByRole("searchbox").pressSequentially("late");
  await page.getByRole("button", { name: "Filter", exact: true }).click();
  await page.getByRole("dialog").getByLabel("Subject").fill("ana");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/q=late&subject=ana/);
  await page.reload();
  await expect(rows).toHaveCount(2);
  await expect(page.getByRole("tab", { name: "Unstamped 2" })).toBeVisible();
});

test("the panel shows a body as text, decides on it and undoes that", async ({ page, api }) => {
  const store = await api.newStore({ confidence_floor: 0.7, on_below_floor: "hold" });
  const body = "<b>Likes</b> **tea**";
  await api.post(`/stores/${store}/memories`, { subject: "ana", body, _confidence: 0.3 });
  await page.goto(`/stores/${store}/memories?view=all`);
  await expect(page.locator("tbody tr")).toContainText("Below the floor");
  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/memory=/);
  const panel = page.getByRole("dialog");
  await expect(panel.getByText(`[From memory: learned, 1m ago] ${body}`)).toBeVisible();

  await panel.getByRole("button", { name: "Assess" }).click();
  await panel.getByRole("button", { name: "Set confidence" }).click();
  await expect(panel.getByText("Served", { exact: true })).toBeVisible();
  await panel.getByRole("button", { name: "Reject" }).click();
  await expect(panel.getByText("Rejected", { exact: true })).toBeVisible();
  await expectAccessible(page);

  await panel.getByRole("button", { name: "Undo" }).first().click();
  await expect(panel.getByText("Served", { exact: true })).toBeVisible();
  await panel.getByRole("button", { name: "Undo" }).click();
  await expect(panel.getByText("Below the floor", { exact: true })).toBeVisible();
});

test("an empty list says whether the store, the view or the filters emptied it", async ({ page, api }) => {
  const store = await api.newStore({ confidence_floor: 0.7, on_below_floor: "hold" });
  await page.goto(`/stores/${store}/memories`);
  await expect(page.getByText("No memories yet")).toBeVisible();
  await api.post(`/stores/${store}/memories`, { subject: "ana", body: "May like tea", _confidence: 0.3 });
  await page.reload();
  await expect(page.getByText("It leaves out 1 memory.")).toBeVisible();
  await page.getByRole("searchbox").fill("coffee");
  await expect(page.getByText("No memory matches")).toBeVisible();
});

test("an author is filtered by name, and a linked time survives the dialog", async ({
  page,
  api,
  server,
}) => {
  const store = await api.newStore();
  const { secret } = await api.post("/keys", { name: "scribe", role: "agent", store });
  await api.post(`/stores/${store}/memories`, { subject: "ana", body: "Likes tea" });
  await createApi(server.url, secret).post(`/stores/${store}/memories`, {
    subject: "ana",
    body: "Likes jam",
  });
  const since = "2020-01-01T12:30:00Z";
  await page.goto(`/stores/${store}/memories?written_since=${since}`);
  await page.getByRole("button", { name: "Filter", exact: true }).click();
  await page.getByRole("dialog").getByLabel("Author").selectOption({ label: "scribe" });
  await expectAccessible(page);
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(page.locator("tbody tr")).toHaveText([/Likes jam/]);
  expect(new URL(page.url()).searchParams.get("written_since")).toBe(since);
});
