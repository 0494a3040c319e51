import { existsSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "@/db/package-root";
import type { Address } from "../settings";
import { setPageHeaders } from "./page-headers";
import type { Handler } from "./router";

export type Dashboard = { handle: Handler; close(): Promise<void> };

export async function startDashboard({ host, port }: Address, dev: boolean): Promise<Dashboard> {
  if (!dev && !existsSync(join(packageRoot, ".next/BUILD_ID"))) {
    throw new Error(
      'The dashboard is not built; use "npm start", or pass --no-dashboard to serve the API alone.',
    );
  }
  Object.assign(process.env, { NODE_ENV: dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });
  const { default: next } = await import("next");
  const app = next({ dev, dir: packageRoot, hostname: host, port });
  await app.prepare();
  const render = app.getRequestHandler();
  return {
    handle(request, response) {
      setPageHeaders(request, response, dev);
      return render(request, response);
    },
    close: () => app.close(),
  };
}
