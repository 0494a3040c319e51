import type { ServerResponse } from "node:http";

/** A pipeline's listeners and the server's own pass Node's default, at which it warns of a leak. */
const MOST_LISTENERS = 20;

/** Sends the headers of a file, whose bytes the caller then pipes in. */
export function startDownload(outgoing: ServerResponse, fileName: string, contentType: string): void {
  outgoing.setMaxListeners(MOST_LISTENERS).writeHead(200, {
    "content-type": contentType,
    "content-disposition": `attachment; filename="${fileName}"`,
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    "x-accel-buffering": "no",
  });
}
