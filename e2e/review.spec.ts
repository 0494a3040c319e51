import type { Page } from "@playwright/test";
import { expect } from "@playwright/test";
import type { Api } from "./support/api";
import { expectAccessible } from "./support/axe";
import { test } from "./support/fixtures";

const onScreen = (page: Page) => page.getByRole("article").getByRole("heading", { level: 2 });

async function storeWithClaims(api: Api, claims: Record<string, number>) {
  const store = await api.newStore({ confidence_floor: 0.7, on_below_floor: "hold" });
  for (const [body, _confidence] of Object.entries(claims)) {
    const evidence = [{ kind: "url", ref: "https://wiki.example.com/policy" }];
    await api.post(`/stores/${store}/memories`, { bucket: "system", body, _confidence, evidence });
  }
  const read = async () => (await api.get(`/stores/${store}/memories?view=all&order=oldest`)).rows;
  const statuses = async () => (await read()).map(({ status }: { status: string }) => status);
  return { store, read, statuses };
}

test("keys decide and move on without waiting for the server, and undo walks back", async ({ page, api }) => {
  const { store, statuses } = await storeWithClaims(api, { One: 0.9, Two: 0.9, Three: 0.9 });
  await page.goto(`/stores/${store}/review`);
  await expect(onScreen(page)).toHaveText("One");
  await expect(page.getByRole("link", { name: "https://wiki.example.com/policy" })).toBeVisible();
  await expect(page.getByText("[From memory: (system, as of date unknown, admitted)] One")).toBeVisible();
  await expectAccessible(page);

  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/review*", (route) => released.then(() => route.continue()));
  for (const key of "araa") await page.keyboard.press(key);
  await expect(page.getByText("No claim awaits admission")).toBeVisible();
  expect(await statuses()).toEqual(["candidate", "candidate", "candidate"]);
  release();
  await expect.poll(statuses).toEqual(["admitted", "rejected", "admitted"]);

  await page.keyboard.press("u");
  await page.keyboard.press("u");
  await expect.poll(statuses).toEqual(["admitted", "candidate", "candidate"]);
  await expect(onScreen(page)).toHaveText("Two");
  await expect(page.getByRole("link", { name: "Review 2 waiting" })).toBeVisible();
  await expect(page.getByText("Not saved")).toHaveCount(0);
});

test("a key held down decides once", async ({ page, api }) => {
  const { store, statuses } = await storeWithClaims(api, { One: 0.9, Two: 0.9 });
  await page.goto(`/stores/${store}/review`);
  await expect(onScreen(page)).toHaveText("One");
  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down("r");
  await page.keyboard.up("r");
  await expect.poll(statuses).toEqual(["rejected", "candidate"]);
  await expect(onScreen(page)).toHaveText("Two");
});

test("a claim below the floor says so, and is admitted with a confidence that serves it", async ({
  page,
  api,
}) => {
  const { store, read } = await storeWithClaims(api, { Doubtful: 0.4 });
  await page.goto(`/stores/${store}/review`);
  await expect(page.getByText("it will not be served")).toBeVisible();
  await page.getByLabel("New confidence").fill("0.5");
  await expect(page.getByRole("button", { name: "Admit at 0.50" })).toBeDisabled();
  await page.getByLabel("New confidence").fill("0.85");
  await page.keyboard.press("Enter");
  await expect.poll(read).toMatchObject([{ status: "admitted", _confidence: 0.85, withheld: [] }]);
});

test("leaving a row below the floor assesses it and takes it out of the queue", async ({ page, api }) => {
  const { store, read } = await storeWithClaims(api, {});
  await api.post(`/stores/${store}/memories`, { subject: "ana", body: "May like tea.", _confidence: 0.3 });
  await page.goto(`/stores/${store}/review?queue=below_floor`);
  await page.getByRole("button", { name: "Leave below" }).click();
  await expect.poll(read).toMatchObject([{ assessed: true, _confidence: 0.3, withheld: ["below_floor"] }]);
  await expect(page.getByText("Nothing below the floor awaits a look")).toBeVisible();
});

test("a decision on what someone else just decided is not saved, and says why", async ({ page, api }) => {
  const { store, read, statuses } = await storeWithClaims(api, { One: 0.9 });
  await page.goto(`/stores/${store}/review`);
  await expect(onScreen(page)).toHaveText("One");
  const [{ id }] = await read();
  const { decision } = await api.post(`/stores/${store}/memories/${id}/decisions`, { action: "reject" });
  await page.keyboard.press("a");
  await expect(page.getByRole("listitem").filter({ hasText: "Not saved: One" })).toContainText(
    decision.actor.name,
  );
  expect(await statuses()).toEqual(["rejected"]);
});
