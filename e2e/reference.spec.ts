import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import type { ApiDocument } from "@/lib/contract/openapi";
import { expectAccessible } from "./support/axe";
import { test } from "./support/fixtures";

test("shows every operation, and no request leaves the origin", async ({ page, api, server }) => {
  const origins = new Set<string>();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  const { paths }: ApiDocument = await api.get("/openapi.json");
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
  );
  await page.goto(`/reference?open=${operations.map(({ operationId }) => operationId).join(",")}`);

  await expect(page.getByRole("figure", { name: "curl" })).toHaveCount(operations.length);
  const shown = await page.locator("main button[aria-expanded=true]").allTextContents();
  expect(shown.sort()).toEqual(
    operations.map(({ method, path, summary }) => `${method.toUpperCase()} ${path} ${summary}`).sort(),
  );
  expect([...origins]).toEqual([server.url]);
});

test("a viewer finds an operation by a field, and its sample runs", async ({ pageAs, api, server }) => {
  const page = await pageAs("viewer");
  await page.getByRole("link", { name: "API reference" }).click();
  await page.getByRole("searchbox").fill("no such thing");
  await expect(page.getByText("No operation matches")).toBeVisible();
  await page.getByRole("searchbox").fill("supersedes");
  await expect(page.getByRole("region", { name: "Keys" })).toHaveCount(0);
  await page.getByRole("button", { name: /Write a memory$/ }).click();
  await expect(page.getByRole("listitem").filter({ hasText: /^body/ })).toContainText(
    /required.*32,000 characters/,
  );
  await expect(page.getByText("202 Held for review.")).toBeVisible();
  await page.getByText("Fields of Written").first().click();
  await expect(page.getByText("Fields of Memory")).toBeVisible();
  await expectAccessible(page);
  await page.setViewportSize({ width: 390, height: 844 });
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page);

  const store = await api.newStore();
  const sample = await page.getByRole("figure", { name: "curl" }).locator("pre").innerText();
  const env = { ...process.env, STORE: store, CREDENCE_KEY: server.adminKey };
  const shell = (command: string) => promisify(execFile)("sh", ["-c", command], { env });
  const hasCurl = await shell("curl --version").then(Boolean, () => false);
  test.skip(!hasCurl && !process.env.TEST_REQUIRE_SERVERS, "Running the sample needs curl.");
  expect(JSON.parse((await shell(sample)).stdout).gate.outcome).toBe("stored");
});
