import type { OutgoingHttpHeaders } from "node:http";

export function downloadHeaders(fileName: string, contentType: string): OutgoingHttpHeaders {
  return {
    "content-type": contentType,
    "content-disposition": `attachment; filename="${fileName}"`,
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    "x-accel-buffering": "no",
  };
}
