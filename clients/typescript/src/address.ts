import { errorFrom } from "./errors.js";

export type Query = Record<string, string | number | boolean | null | undefined>;

export function invalid(field: string, problem: string): Error {
  return errorFrom({ code: "invalid_input", message: `\`${field}\` ${problem}.`, details: { field } });
}

export function baseUrl(text: string): string {
  const url = /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : null;
  if (!url || url.username || url.password) {
    throw invalid("url", "must be an http or https address with no password, such as http://127.0.0.1:4747");
  }
  return url.origin + url.pathname.replace(/\/+$/, "");
}

function encode(field: string, text: string): string {
  if (/\p{Cs}/u.test(text)) throw invalid(field, "must not hold half of a surrogate pair");
  return encodeURIComponent(text);
}

/** A URL resolves dots however they are escaped, so an id of ".." would address the store itself. */
export function segment(field: string, text: string): string {
  if (typeof text !== "string" || /^\.{0,2}$/.test(text)) throw invalid(field, "must be a name or an id");
  return encode(field, text);
}

export function withQuery(path: string, query: Query = {}): string {
  const pairs = Object.entries(query)
    .filter(([, value]) => value != null)
    .map(([name, value]) => `${encode(name, name)}=${encode(name, String(value))}`);
  return pairs.length === 0 ? path : `${path}${path.includes("?") ? "&" : "?"}${pairs.join("&")}`;
}
