/** Deeper than any valid input, so what is cut to this depth is still refused as too deep. */
const DEEPEST = 32;
/** A shorter text cannot nest deeply enough to cost much, or to overflow a stack. */
const WORTH_CHECKING = 2 * 1024;

/**
 * `JSON.parse` for what a client sent. Each level of nesting takes some 50 times its text in memory, so what
 * lies too deep is left out unread. The schema then refuses the field that held it, and a batch's other items go on.
 */
export function parseShallow(text: string): unknown {
  return JSON.parse(text.length < WORTH_CHECKING ? text : withoutDepths(text));
}

/** Undefined for what is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return parseShallow(text);
  } catch {
    return undefined;
  }
}

function withoutDepths(text: string): string {
  let kept = "";
  let [from, depth] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const sign = text[at];
    if (sign === '"') at = closingQuote(text, at);
    else if (sign === "[" || sign === "{") {
      if (++depth === DEEPEST) kept += text.slice(from, at + 1);
    } else if ((sign === "]" || sign === "}") && depth-- === DEEPEST) from = at;
  }
  return depth < DEEPEST ? kept + text.slice(from) : kept;
}

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let escapes = 0;
    while (text[at - escapes - 1] === "\\") escapes++;
    if (escapes % 2 === 0) return at;
  }
  return text.length;
}
