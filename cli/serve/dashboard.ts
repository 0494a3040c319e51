import { existsSync } from "node:fs";
import { createServer } from "node:http";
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
  // Next takes over every request with an `Upgrade` header, which Java's client sends to the API too.
  // Only reloading needs that, so otherwise it is given a server that never listens.
  const app = next({
    dev,
    dir: packageRoot,
    hostname: host,
    port,
    ...(!dev && { httpServer: createServer() }),
  });
  await app.prepare();
  const render = app.getRequestHandler();
  return {
    handle(request, response) {
      setPageHeaders(request, response, dev);
      // Next would answer 500.
      if (!isDecodable(request.url ?? "")) request.url = "/not-found";
      return render(request, response);
    },
    close: () => app.close(),
  };
}

function isDecodable(url: string): boolean {
  try {
    decodeURIComponent(url.split("?")[0] ?? "");
    return true;
  } catch {
    return false;
  }
}
