import assert from "node:assert/strict";
import { chromium } from "@playwright/test";
import { ensureChromium } from "./chromium.mjs";

/**
 * Creates the first admin in a browser and opens each page of the sidebar. Fails on any script error, and
 * on any page, script, style or font that is not served.
 * @param {string} adminLink
 */
export async function tourDashboard(adminLink) {
  const { origin } = new URL(adminLink);
  const browser = await chromium.launch({ executablePath: await ensureChromium() });
  try {
    const page = await browser.newPage({ baseURL: origin });
    /** @type {string[]} */
    const faults = [];
    const kindsServed = new Set();
    page.on("pageerror", (error) => faults.push(`${page.url()}: ${error.message}`));
    page.on("response", (response) => {
      if (response.status() >= 400) faults.push(`${response.url()} answered ${response.status()}.`);
      else kindsServed.add(response.request().resourceType());
    });

    await page.goto("/sign-in");
    await page.getByRole("heading", { level: 1 }).waitFor();
    await page.goto(adminLink);
    await page.getByLabel("Name").fill("Ada Example");
    await page.getByLabel("Email").fill("ada@example.com");
    await page.getByLabel("Password").fill("a long password");
    await page.getByRole("button", { name: "Create account" }).click();
    await page.waitForURL("**/stores/*");

    const links = page.getByRole("navigation", { name: "Main" }).getByRole("link");
    await links.first().waitFor();
    const paths = await links.evaluateAll((all) => all.map((link) => String(link.getAttribute("href"))));
    for (const path of [...paths, "/icon.svg"]) await page.goto(path);

    const unseen = ["script", "stylesheet", "font"].filter((kind) => !kindsServed.has(kind));
    assert.deepEqual([...faults, ...unseen.map((kind) => `No ${kind} was served.`)], []);
  } finally {
    await browser.close();
  }
}
