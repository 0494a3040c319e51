import { type Format, isFields, type Row } from "./format";
import { isBlank, type Line } from "./lines";

const OPENS_DOCUMENT = /^\s*(\[\s*(\{|$)|\{\s*$)/;
const OPENS_OBJECT = /^\s*\{\s*"/;

export const jsonLines: Format = {
  // It goes by how lines start, and by half of them, so that damaged ones do not condemn the file.
  recognises: (head) =>
    !OPENS_DOCUMENT.test(head[0] ?? "") &&
    head.filter((text) => OPENS_OBJECT.test(text)).length * 2 >= head.length,

  async *read(lines) {
    for await (const line of lines) if (!isBlank(line)) yield readRow(line);
  },
};

function readRow({ number: line, text, fault }: Line): Row {
  const refuse = (message: string, code = "invalid_input"): Row => ({
    line,
    size: text.length,
    fault: { outcome: "refused", code, message },
  });
  if (fault) return refuse(fault.message, fault.code);
  try {
    const fields: unknown = JSON.parse(text.trim());
    if (isFields(fields)) return { line, size: text.length, fields };
    return refuse('The line is not a JSON object. Write it as {"body": "…"}.');
  } catch {
    return refuse("The line is not valid JSON. Check that it is one whole object, with no comma after it.");
  }
}
