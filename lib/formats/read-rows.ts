import { CredenceError } from "@/lib/contract/errors";
import { IMPORT_FORMATS, type ImportFormat } from "@/lib/contract/imports";
import type { Bytes } from "./encodings";
import type { Format, Row } from "./format";
import { jsonLines } from "./json-lines";
import { isBlank, type Line, MAX_LINE_BYTES, readLines } from "./lines";

const FORMATS: Partial<Record<ImportFormat, Format>> = { jsonl: jsonLines };
const HEAD_LINES = 50;

/** The rows of a file, read as they are asked for. The format is found from its first lines unless named. */
export async function readRows(
  bytes: Bytes,
  named?: ImportFormat,
): Promise<{ format: ImportFormat; rows: AsyncIterable<Row> }> {
  const rest = readLines(bytes);
  const head = await takeHead(rest);
  const format = named ?? detect(head);
  async function* lines(): AsyncGenerator<Line> {
    yield* head;
    yield* rest;
  }
  return { format, rows: (FORMATS[format] ?? jsonLines).read(lines()) };
}

/** The first lines, from the first that is not blank. */
async function takeHead(lines: AsyncIterator<Line>): Promise<Line[]> {
  const head: Line[] = [];
  let size = 0;
  while (head.length < HEAD_LINES && size < MAX_LINE_BYTES) {
    const next = await lines.next();
    if (next.done) break;
    if (head.length === 0 && isBlank(next.value)) continue;
    head.push(next.value);
    size += next.value.text.length;
  }
  if (head.length === 0) throw badFile("The file is empty. Send one with a memory on each line.");
  return head;
}

function detect(head: readonly Line[]): ImportFormat {
  const texts = head.filter((line) => !isBlank(line)).map(({ text }) => text);
  const format = IMPORT_FORMATS.find((name) => FORMATS[name]?.recognises(texts));
  if (format) return format;
  throw badFile(`The file is not JSON Lines, so nothing was imported. ${remedy(texts[0] ?? "")}`);
}

function remedy(firstLine: string): string {
  if (firstLine.includes("\0")) return "Unpack it if it is compressed, and save it as UTF-8 text.";
  if (/^\s*\[\s*(\{|$)/.test(firstLine)) return "It is one JSON list; convert it with `jq -c '.[]'`.";
  if (firstLine.trim() === "{") return "Its objects span several lines; convert it with `jq -c .`.";
  return 'Put one JSON object on each line, such as {"subject": "ana", "body": "Prefers tea."}.';
}

function badFile(message: string): CredenceError {
  return new CredenceError("invalid_input", message, { field: "file" });
}
