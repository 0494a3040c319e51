import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import type { Logger } from "pino";
import type { ServerSettings } from "../settings";
import { sendError } from "./http-server";
import { clientAddress, isLoopback, isOwnHost, overwriteHeader } from "./origin";

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;
type Parts = { api: Handler; dashboard: Handler | undefined; boundAddress: string; log: Logger };

const API_PATH = /^\/(healthz|v1|mcp)(\/|\?|$)/;

export function createRouter(
  settings: ServerSettings,
  { api, dashboard, boundAddress, log }: Parts,
): RequestListener {
  const publicHostname = new URL(settings.publicUrl).hostname;
  const checksHost = isLoopback(boundAddress);
  const logsRequests = log.isLevelEnabled("debug");

  return (request, response) => {
    if (logsRequests) logWhenDone(request, response, log);
    if (checksHost && !isOwnHost(request.headers.host, publicHostname)) {
      const message =
        "This server does not answer to that host name. Set CREDENCE_URL to the address you use.";
      return sendError(response, 403, "forbidden", message);
    }
    overwriteHeader(request, "x-credence-client", clientAddress(request, settings.trustProxy));
    const handle = dashboard && !API_PATH.test(request.url ?? "") ? dashboard : api;
    handle(request, response).catch((err) => {
      log.error({ err }, "request failed");
      response.destroy();
    });
  };
}

function logWhenDone(request: IncomingMessage, response: ServerResponse, log: Logger): void {
  const startedAt = performance.now();
  // A query string or a page's path may hold a subject, a search or a one-time token.
  const path = API_PATH.test(request.url ?? "") ? request.url?.split("?")[0] : "(dashboard)";
  response.once("close", () => {
    const ms = Math.round(performance.now() - startedAt);
    log.debug({ method: request.method, path, status: response.statusCode, ms }, "request");
  });
}
