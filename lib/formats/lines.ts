import { type Bytes, newLineDecoder, withoutUtf16 } from "./encodings";

/** More than the largest valid write, even with every character escaped. */
export const MAX_LINE_BYTES = 1024 * 1024;

/** A line with a `fault` cannot be read; its `text` is only its start, to tell the format by. */
export type Line = { number: number; text: string; fault?: { code: string; message: string } };

const TOO_LONG = {
  code: "too_large",
  message: "The line is longer than 1 MB. Put each memory on a line of its own, or shorten it.",
};
const NOT_TEXT = {
  code: "invalid_input",
  message: "The line holds bytes that are not UTF-8. Retype its damaged characters, and save it as UTF-8.",
};

/** The lines of a file, ended by LF, CRLF or CR. It holds one chunk and at most one line at a time. */
export async function* readLines(bytes: Bytes): AsyncGenerator<Line> {
  const decode = newLineDecoder();
  let number = 0;
  let open = "";
  let endedInReturn = false;

  function close(): Line {
    const raw = open;
    open = "";
    number += 1;
    const tooLong = raw.length > MAX_LINE_BYTES;
    const text = tooLong ? null : decode(raw);
    if (text !== null) return { number, text };
    return { number, text: raw.slice(0, 100), fault: tooLong ? TOO_LONG : NOT_TEXT };
  }

  for await (const chunk of withoutUtf16(bytes)) {
    if (chunk.length === 0) continue;
    const raw = chunk.toString("latin1");
    const pieces = raw.slice(endedInReturn && raw.startsWith("\n") ? 1 : 0).split(/\r\n?|\n/);
    endedInReturn = raw.endsWith("\r");
    for (const [index, piece] of pieces.entries()) {
      if (index > 0) yield close();
      if (open.length <= MAX_LINE_BYTES) open += piece;
    }
  }
  if (open !== "") yield close();
}

export function isBlank(line: Line): boolean {
  return !line.fault && line.text.trim() === "";
}
