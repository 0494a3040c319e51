import type { IncomingMessage, OutgoingHttpHeaders } from "node:http";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import type { ErrorAnswer } from "@/lib/contract/errors";
import type { Page } from "@/lib/contract/fields";
import { LIMITS } from "@/lib/contract/limits";
import { readKeptKey } from "../kept-key";
import { readAddress, readClientKey, readDataDir } from "../settings";

type Query = Record<string, string | number | boolean | undefined>;

export function storePath(store: string, rest = ""): string {
  return `/v1/stores/${encodeURIComponent(store)}${rest}`;
}

export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

export async function call<Answer>(method: string, path: string, input?: object): Promise<Answer> {
  const headers = input ? { "content-type": "application/json" } : {};
  const response = await send(method, path, headers, JSON.stringify(input));
  const body = await text(response).catch((error) => Promise.reject(unreachable(error)));
  return (response.statusCode === 204 ? null : parseAnswer(body)) as Answer;
}

/** Every page of a list, as one. */
export async function listAll<Row>(path: string): Promise<Page<Row>> {
  const rows: Row[] = [];
  let cursor: string | undefined;
  do {
    const page = await call<Page<Row>>("GET", withQuery(path, { limit: LIMITS.page, cursor }));
    rows.push(...page.rows);
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return { rows, next_cursor: null };
}

/**
 * Resolves with a successful response, and throws the server's message otherwise. It avoids `fetch`, which
 * is slow to load and gives up on an answer that takes five minutes.
 */
export async function send(
  method: string,
  path: string,
  headers: OutgoingHttpHeaders,
  body?: string | Readable,
): Promise<IncomingMessage> {
  const url = serverUrl();
  const dataDir = readDataDir(process.env);
  const key = readClientKey(process.env) ?? readKeptKey(dataDir);
  const { request } = url.startsWith("https:") ? await import("node:https") : await import("node:http");
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const credential = key ? { authorization: `Bearer ${key}` } : {};
    const outgoing = request(url, { method, path, headers: { ...headers, ...credential } }, resolve);
    outgoing.on("error", (error) => reject(unreachable(error)));
    if (typeof body === "object") body.on("error", reject).pipe(outgoing);
    else outgoing.end(body);
  });
  if (response.statusCode && response.statusCode < 300) return response;
  if (response.statusCode === 401 && !key) {
    throw new Error(`There is no key to call the server with: set CREDENCE_KEY. (${dataDir} holds none.)`);
  }
  const answer = parseAnswer<Partial<ErrorAnswer> | null>(await text(response));
  throw answer?.error?.message ? new Error(answer.error.message) : notCredence();
}

export function parseAnswer<Answer>(body: string): Answer {
  try {
    return JSON.parse(body);
  } catch {
    throw notCredence();
  }
}

function serverUrl(): string {
  return readAddress(process.env).publicUrl;
}

function notCredence(): Error {
  return new Error(`What answered at ${serverUrl()} is not a working Credence server; check CREDENCE_URL.`);
}

function unreachable({ code, message }: NodeJS.ErrnoException): Error {
  return new Error(
    code === "ECONNREFUSED"
      ? `No Credence server is running at ${serverUrl()}. Start one with "credence serve", or set CREDENCE_URL.`
      : `The connection to ${serverUrl()} failed (${code ?? message}); check the server and CREDENCE_URL.`,
  );
}
