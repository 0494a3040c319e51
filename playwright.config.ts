import { defineConfig } from "@playwright/test";

// The tests serve the dashboard that `npm run build` made.
export default defineConfig({
  testDir: "e2e",
  tsconfig: "tsconfig.json",
  workers: 1,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    browserName: "chromium",
    launchOptions: { executablePath: process.env.CHROMIUM_PATH || undefined },
    viewport: { width: 1280, height: 860 },
    actionTimeout: 15_000,
    screenshot: "only-on-failure",
  },
});
