import { type Bytes, newLineDecoder, withoutUtf16 } from "./encodings";
import { type Fault, refusal } from "./format";

export const MEGABYTE = 1024 * 1024;

/** More than the largest valid write, even with every character escaped. */
export const MAX_LINE_BYTES = MEGABYTE;

/** A line with a `fault` cannot be read; its `text` serves only to tell the file's format and structure. */
export type Line = { number: number; text: string; ending: string; marked?: boolean; fault?: Fault };

export const BYTE_ORDER_MARK = "\uFEFF";

const TOO_LONG = refusal(
  "The line is longer than 1 MB. Put each memory on a line of its own, or shorten it.",
  "too_large",
);
export const NOT_TEXT = refusal(
  "The line holds bytes that are not UTF-8. Retype its damaged characters, and save it as UTF-8.",
);

/** The lines of a file, ended by LF, CRLF or CR. It holds one chunk and at most one line at a time. */
export async function* readLines(bytes: Bytes, longest: number = MAX_LINE_BYTES): AsyncGenerator<Line> {
  const decode = newLineDecoder();
  let number = 0;
  let open = "";
  // A return at the end of a chunk waits to see whether a line feed follows it.
  let waiting = "";

  function close(ending: string): Line {
    const raw = open;
    open = "";
    number += 1;
    if (raw.length > longest) return { number, text: raw.slice(0, 1_000), ending, fault: TOO_LONG };
    const text = decode(raw);
    if (text === null) return { number, text: raw, ending, fault: NOT_TEXT };
    // Files that were joined together have byte-order marks in the middle too.
    const marked = text.startsWith(BYTE_ORDER_MARK);
    return { number, text: marked ? text.slice(1) : text, ending, marked };
  }

  for await (const chunk of withoutUtf16(bytes)) {
    const raw = waiting + chunk.toString("latin1");
    waiting = raw.endsWith("\r") ? "\r" : "";
    const pieces = raw.slice(0, raw.length - waiting.length).split(/(\r\n?|\n)/);
    for (const [index, piece] of pieces.entries()) {
      if (index % 2 === 1) yield close(piece);
      else if (open.length <= longest) open += piece;
    }
  }
  if (open !== "" || waiting !== "") yield close(waiting);
}

export function isBlank(line: Line): boolean {
  return !line.fault && line.text.trim() === "";
}
