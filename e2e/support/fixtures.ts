import { type BrowserContext, test as base, expect } from "@playwright/test";
import { startTestServer, type TestServer } from "@/test/support/server";
import { type Api, createApi } from "./api";

export const ADMIN = { name: "Ada Example", email: "ada@example.com", password: "correct horse battery" };

type SignedIn = Awaited<ReturnType<BrowserContext["storageState"]>>;
type WorkerFixtures = { server: TestServer; api: Api; adminSession: SignedIn };

export function firstAdminLink(server: TestServer) {
  const link = server.output().match(/http\S+\/join\/\S+/)?.[0];
  if (!link) throw new Error(`The server printed no link: ${server.output()}`);
  return link;
}

/** `page` is signed in as the first admin, and fails its test on an uncaught error. */
export const test = base.extend<object, WorkerFixtures>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await startTestServer({ dashboard: true });
      await use(server);
      await server.stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],
  api: [({ server }, use) => use(createApi(server.url, server.adminKey)), { scope: "worker" }],
  adminSession: [
    async ({ browser, server }, use) => {
      const page = await browser.newPage();
      await page.goto(firstAdminLink(server));
      await page.getByLabel("Name").fill(ADMIN.name);
      await page.getByLabel("Email").fill(ADMIN.email);
      await page.getByLabel("Password").fill(ADMIN.password);
      await page.getByRole("button", { name: "Create account" }).click();
      await page.waitForURL("**/stores/default");
      const session = await page.context().storageState();
      await page.close();
      await use(session);
    },
    { scope: "worker", timeout: 60_000 },
  ],
  baseURL: ({ server }, use) => use(server.url),
  storageState: ({ adminSession }, use) => use(adminSession),
  page: async ({ page }, use) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(page);
    expect(errors).toEqual([]);
  },
});
