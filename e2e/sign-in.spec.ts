import { expect, type Page } from "@playwright/test";
import { startTestServer } from "@/test/support/server";
import { createApi } from "./support/api";
import { ADMIN, firstAdminLink, test } from "./support/fixtures";
import { createAccount } from "./support/people";

async function signIn(page: Page, password: string) {
  await page.getByLabel("Email").fill(ADMIN.email);
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Sign in" }).click();
}

test.beforeEach(({ context }) => context.clearCookies());

test("signing in returns to the page that was asked for, and signing out ends it", async ({ page }) => {
  await page.goto("/stores/default/settings");
  await signIn(page, "not the password");
  await expect(page.getByRole("main").getByRole("alert")).toContainText("password");
  await signIn(page, ADMIN.password);
  await expect(page.getByRole("heading", { name: "Floor and policy" })).toBeVisible();

  await page.getByRole("button", { name: /^Account/ }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page).toHaveURL(/\/sign-in/);
  await page.goto("/keys");
  await expect(page.getByRole("heading", { name: "Sign in to Credence" })).toBeVisible();
});

test("the first admin's link works once", async ({ page, server }) => {
  await page.goto(firstAdminLink(server));
  await expect(page.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
});

test("better-auth's own routes are not served", async ({ page }) => {
  for (const route of ["sign-in/email", "sign-up/email", "change-password"]) {
    expect((await page.request.post(`/api/auth/${route}`, { data: ADMIN })).status()).toBe(404);
  }
});

// On a server of its own, as the address stays refused for a minute.
test("wrong passwords and dead links are limited, whatever address the browser claims", async ({ page }) => {
  const server = await startTestServer({ dashboard: true });
  const api = createApi(server.url, server.adminKey);
  async function expectLimit(act: () => Promise<void>, usual: string) {
    for (let attempt = 1; attempt <= 11; attempt++) {
      const claimed = `192.0.2.${attempt}`;
      await page.setExtraHTTPHeaders({ "x-forwarded-for": claimed, "x-credence-client": claimed });
      await Promise.all([page.waitForResponse((answer) => answer.request().method() === "POST"), act()]);
      await expect(page.getByRole("main").getByRole("alert")).toContainText(
        attempt <= 10 ? usual : /too many failed .* Try again in \d+ s/,
      );
    }
  }
  try {
    await createAccount(page, firstAdminLink(server), ADMIN);
    await page.context().clearCookies();
    await page.goto(`${server.url}/sign-in`);
    await expectLimit(() => signIn(page, "not the password"), "is wrong");

    await page.goto((await api.post("/invitations", { role: "viewer" })).link);
    await api.delete(`/invitations/${(await api.get("/invitations")).rows[0].id}`);
    await page.getByLabel("Name").fill(ADMIN.name);
    await page.getByLabel("Email").fill(ADMIN.email);
    await page.getByLabel("Password").fill(ADMIN.password);
    await expectLimit(() => page.getByRole("button", { name: "Create account" }).click(), "was revoked");
  } finally {
    await server.stop();
  }
});
