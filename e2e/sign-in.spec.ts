import { expect, type Page } from "@playwright/test";
import { ADMIN, firstAdminLink, test } from "./support/fixtures";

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
