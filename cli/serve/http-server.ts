import { once } from "node:events";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Address } from "../settings";

const STALLED_UPLOAD_MS = 5 * 60_000;
const DRAIN_MS = 25_000;
/** The longest `q` takes 384 KB once it is percent-encoded, and Node would stop at 16. */
const MAX_HEADER_BYTES = 512 * 1024;

export type HttpServer = {
  boundAddress: string;
  /** Until this is called, every request gets a 503. */
  serve(listener: RequestListener): void;
  /** Stops listening, and resolves once the requests in hand are answered. */
  drain(): Promise<void>;
};

export async function listen({ host, port }: Address): Promise<HttpServer> {
  let listener: RequestListener = (_, response) => {
    response.setHeader("retry-after", "1");
    sendError(response, 503, "unavailable", "Credence is starting. Try again in a moment.", {
      starting: true,
    });
  };
  const inHand = new Set<ServerResponse>();
  let whenIdle: (() => void) | undefined;

  // An import may upload for as long as it likes, so only a silent connection is timed out.
  const limits = { requestTimeout: 0, headersTimeout: 60_000, maxHeaderSize: MAX_HEADER_BYTES };
  const server = createServer(limits, (request, response) => {
    inHand.add(response);
    response.once("close", () => {
      inHand.delete(response);
      if (inHand.size === 0) whenIdle?.();
    });
    if (whenIdle) response.setHeader("connection", "close");
    listener(request, response);
  }).setTimeout(STALLED_UPLOAD_MS);

  await once(server.listen(port, host), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    throw new Error(
      code === "EADDRINUSE"
        ? `Port ${port} is already in use; stop what is using it, or set PORT to another.`
        : `Cannot listen on ${host}, port ${port} (${code}); check HOST and PORT.`,
    );
  });

  return {
    boundAddress: (server.address() as AddressInfo).address,
    serve(next) {
      listener = next;
    },
    async drain() {
      server.close();
      for (const response of inHand) if (!response.headersSent) response.setHeader("connection", "close");
      await new Promise<void>((resolve) => {
        whenIdle = resolve;
        setTimeout(resolve, inHand.size === 0 ? 0 : DRAIN_MS);
      });
      server.closeAllConnections();
    },
  };
}

export function sendError(
  response: ServerResponse,
  status: number,
  code: string,
  message: string,
  details: object = {},
): void {
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify({ error: { code, message, details } }));
}
