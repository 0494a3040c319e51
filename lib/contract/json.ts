/** Deeper than any valid input, so what is cut to this depth is still refused as too deep. */
const DEEPEST = 32;
/** More fields than any valid object has. */
const WIDEST = 10_000;
/** The value of the last field that is kept. Nothing accepts it, even if the fields before it were all repeats. */
const LEFT_OUT = "[".repeat(DEEPEST) + "]".repeat(DEEPEST);
/** A shorter text cannot nest deeply enough to cost much, or to overflow a stack. */
const WORTH_CHECKING = 2 * 1024;

/**
 * `JSON.parse` for what a client sent. Nesting and fields cost many times their text, so what lies too deep or
 * comes after too many is left out unread. The schema then refuses what held it, and a batch's other items go on.
 */
export function parseShallow(text: string): unknown {
  return JSON.parse(text.length < WORTH_CHECKING ? text : withoutExcess(text));
}

/** Undefined for what is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return parseShallow(text);
  } catch {
    return undefined;
  }
}

function withoutExcess(text: string): string {
  let kept = "";
  let [from, depth] = [0, 0];
  /** The depth of the list or object whose rest is being passed over. */
  let cutAt: number | undefined;
  const members: number[] = [];
  for (let at = 0; at < text.length; at++) {
    const sign = text[at];
    if (sign === '"') at = closingQuote(text, at);
    else if (sign === "]" || sign === "}") {
      if (depth-- === cutAt) [from, cutAt] = [at, undefined];
    } else if (sign === "[" || sign === "{") {
      depth += 1;
      if (cutAt !== undefined) continue;
      members[depth] = 0;
      if (depth === DEEPEST) [kept, cutAt] = [kept + text.slice(from, at + 1), depth];
    } else if (sign === ":" && cutAt === undefined) {
      members[depth] = (members[depth] ?? 0) + 1;
      if (members[depth] === WIDEST) [kept, cutAt] = [`${kept}${text.slice(from, at)}:${LEFT_OUT}`, depth];
    }
  }
  return cutAt === undefined ? kept + text.slice(from) : kept;
}

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let escapes = 0;
    while (text[at - escapes - 1] === "\\") escapes++;
    if (escapes % 2 === 0) return at;
  }
  return text.length;
}
