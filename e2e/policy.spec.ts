import { get } from "node:http";
import { expect } from "@playwright/test";
import { test } from "./support/fixtures";

const PAGES = ["/stores/default", "/keys", "/join/unknown", "/nowhere", "/stores/missing", "/stores/%ZZ"];

test("every page has the policy, with a nonce that is new and not the caller's", async ({ page }) => {
  const nonces = new Set();
  for (const path of PAGES) {
    const sent = { "content-security-policy": "script-src 'nonce-chosen'" };
    const answer = await page.request.get(path, { headers: sent });
    const { "content-security-policy": policy = "", ...headers } = answer.headers();
    expect(policy, path).toMatch(/^default-src 'none'; script-src 'nonce-[\w+/=]{24}' 'strict-dynamic';/);
    expect(policy).toContain(
      "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    );
    expect(policy.match(/\S+ 'unsafe-\w+'/g)).toEqual(["style-src-attr 'unsafe-inline'"]);
    expect(headers, path).toMatchObject({
      "x-content-type-options": "nosniff",
      "referrer-policy": "same-origin",
      "cache-control": expect.stringContaining("no-store"),
    });
    expect(await answer.text()).not.toContain("chosen");
    nonces.add(policy.match(/nonce-[^']+/)?.[0]);
  }
  expect(nonces.size).toBe(PAGES.length);
});

test("pages that are not found load under the policy", async ({ page }) => {
  for (const path of PAGES) {
    await page.goto(path, { waitUntil: "networkidle" });
    await expect(page.getByRole("heading").first(), path).toBeVisible();
  }
});

test("markup that got into a page would not run, and would fail the test", async ({ page, faults }) => {
  await page.goto("/keys");
  await page.evaluate(() => {
    document.body.insertAdjacentHTML("beforeend", `<img src="/none" onerror="document.title = 'ran'">`);
    document.body.insertAdjacentHTML("beforeend", "<style>body { display: none }</style>");
  });
  await expect
    .poll(() => faults.map((fault) => fault.split(" ")[0]).sort())
    .toEqual(["script-src-attr", "style-src-elem"]);
  faults.length = 0;
  await expect(page).toHaveTitle(/Keys/);
  await expect(page.getByRole("main")).toBeVisible();
});

test("the API answers a request that offers an upgrade, once pages have been served", async ({
  page,
  server,
}) => {
  await page.goto("/keys");
  const headers = { connection: "Upgrade", upgrade: "h2c" };
  const status = await new Promise((resolve, reject) => {
    get(`${server.url}/healthz`, { headers }, (answer) => resolve(answer.resume().statusCode)).on(
      "error",
      reject,
    );
  });
  expect(status).toBe(200);
});
