import { z } from "zod";
import { invalidInput } from "@/lib/contract/errors";
import { parse } from "@/lib/contract/parse";
import { excerpt } from "@/lib/domain/characters";

const NoParameters = z.strictObject({});

const HALF_A_PAIR = /%ED%[AB][\dA-F]%[89AB][\dA-F]/gi;

/** Stricter than `URLSearchParams`, which would turn two different bad subjects into the same good one. */
export function readQuery(url: string, takesParameters: boolean): Record<string, string> {
  const start = url.indexOf("?");
  if (start === -1) return {};
  const parameters = new Map<string, string>();
  for (const pair of url
    .slice(start + 1)
    .split("&")
    .filter(Boolean)) {
    const [encodedName = "", ...rest] = pair.split("=");
    const field = excerpt(encodedName, 100);
    const name = decode(encodedName, field);
    if (parameters.has(name)) throw invalidInput(field, "is given more than once; give it once");
    parameters.set(name, decode(rest.join("="), field));
  }
  const query = Object.fromEntries(parameters);
  return takesParameters ? query : parse(NoParameters, query);
}

function decode(encoded: string, field: string): string {
  try {
    // Half a surrogate pair is for the parameter's schema to judge: a search takes it as a space.
    return decodeURIComponent(encoded.replaceAll("+", " ").replace(HALF_A_PAIR, "\ud800"));
  } catch {
    throw invalidInput(field, "must be percent-encoded UTF-8");
  }
}
