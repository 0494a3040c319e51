import { type Format, isFields, type Row } from "./format";
import { isBlank, type Line } from "./lines";

const OPENS_DOCUMENT = /^\s*(\[\s*(\{|$)|\{\s*$)/;
const OPENS_OBJECT = /^\s*\{\s*"/;
const COMMENT_OR_FENCE = /^\s*(#|\/\/|```\w*\s*$)/;

export const jsonLines: Format = {
  // It goes by how lines start, and by half of them, so that damaged ones do not condemn the file.
  recognises: (head) =>
    !OPENS_DOCUMENT.test(head[0] ?? "") &&
    head.filter((text) => OPENS_OBJECT.test(text)).length * 2 >= head.length,

  async *read(lines) {
    for await (const line of lines) {
      if (line.fault || !(isBlank(line) || COMMENT_OR_FENCE.test(line.text))) yield readRow(line);
    }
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
    // Lines that were copied out of a list keep their commas.
    const fields: unknown = JSON.parse(text.trim().replace(/,$/, ""));
    if (isFields(fields)) return { line, size: text.length, fields };
    return refuse('The line is not a JSON object. Write it as {"body": "…"}.');
  } catch {
    return refuse(
      "The line is not valid JSON. Check its quotes and commas, and that it is one whole object.",
    );
  }
}
