import { parseJson } from "@/lib/contract/json";
import type { Bytes } from "@/lib/formats/encodings";
import { isFields, type Place, type Row, refusal } from "@/lib/formats/format";
import { isBlank, readLines } from "@/lib/formats/lines";

const OPENS_OBJECT = /^\s*\{\s*["'](?!")/;
export const COMMENT_OR_FENCE = /^\s*(#|\/\/|\/\*.*\*\/\s*$|```\w*\s*$)/;
const STRING_COMMENT_OR_LAST_COMMA = /("[^"\\\n]*(?:\\.[^"\\\n]*)*"?)|\/\/.*|,(?=\s*([}\]]|$))/g;

/** It goes by how lines start, and by half of them, so that damaged ones do not condemn the file. */
export function isJsonLines(head: readonly string[]): boolean {
  const objects = head.filter((text) => OPENS_OBJECT.test(text)).length;
  const comments = head.filter((text) => COMMENT_OR_FENCE.test(text)).length;
  return objects * 2 >= head.length || (objects > 0 && objects + comments === head.length);
}

export async function* readJsonLines(bytes: Bytes): AsyncGenerator<Row> {
  for await (const line of readLines(bytes)) {
    const place = { line: line.number, size: line.text.length };
    if (line.fault) yield { ...place, fault: line.fault };
    else if (!isBlank(line) && !COMMENT_OR_FENCE.test(line.text)) yield jsonRow(place, line.text);
  }
}

export function jsonRow(place: Place, text: string): Row {
  // Rows that were edited by hand or copied out of a list have comments and spare commas.
  const fields = parseJson(text) ?? parseJson(text.trim().replace(STRING_COMMENT_OR_LAST_COMMA, "$1"));
  if (isFields(fields)) return { ...place, fields };
  const message =
    fields === undefined
      ? "The row is not valid JSON. Check its quotes and commas, and that it is one whole object."
      : 'The row is not a JSON object. Write it as {"body": "…"}.';
  return { ...place, fault: refusal(message) };
}
