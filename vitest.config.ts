import { fileURLToPath } from "node:url";
import { configDefaults, defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)).replace(/[\\/]$/, "") } },
  test: {
    include: ["**/*.test.ts"],
    exclude: [...configDefaults.exclude, "e2e/**", "dist/**", ".next/**"],
    globalSetup: "test/support/global-setup.ts",
    // Tests start real databases and servers, on machines that may be busy.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
