import MarkdownIt from "markdown-it";
import type { Bytes } from "@/lib/formats/encodings";
import type { Row } from "@/lib/formats/format";
import { faultWithin, readWhole } from "@/lib/formats/lines";

const LIMIT = { kind: "Markdown", megabytes: 1, remedy: "Split it at a heading, and import each part." };

const HEADING_OR_UNDERLINE = /^ {0,3}(#{1,6}\s+\S|(===+|---+|\+\+\+)\s*$)/;
const FENCE = /^\s*(```|~~~)/;
const MARKER = /^\s*([-*+]|\d{1,9}[.)])(\s+|$)/;

// Only the blocks matter: a memory keeps its text as it was written.
const parser = new MarkdownIt({ html: true }).disable("inline");

/** A flat list with no heading reads the same as plain text, so it need not count. */
export function isMarkdown(head: readonly string[]): boolean {
  const isWrapped = FENCE.test(head[0] ?? "");
  return head.some(
    (text, index) =>
      HEADING_OR_UNDERLINE.test(text) ||
      (!isWrapped && FENCE.test(text)) ||
      (/^\s+\S/.test(text) && /^([-*+]|\d+[.)])\s/.test(head[index - 1] ?? "")),
  );
}

export async function* readMarkdown(bytes: Bytes): AsyncGenerator<Row> {
  const file = await readWhole(bytes, LIMIT);
  for (const { heading, text, line, lastLine } of findNotes(withoutFrontMatter(file.texts))) {
    const place = { line, size: text.length, share: lastLine / file.texts.length };
    const fault = faultWithin(file, heading.line, heading.line) ?? faultWithin(file, line, lastLine);
    const lead = heading.text && `${heading.text}:${FENCE.test(text) || text.startsWith("|") ? "\n" : " "}`;
    yield fault ? { ...place, fault } : { ...place, fields: { body: lead + text } };
  }
}

/** Its lines are blanked, so that the others keep their numbers. */
function withoutFrontMatter(texts: readonly string[]): string[] {
  const start = texts.findIndex((text) => text.trim() !== "");
  const mark = texts[start]?.trim() ?? "";
  const opens = ["---", "+++"].includes(mark) && /^\s*(#|["\w-]+\s*[:=])/.test(texts[start + 1] ?? "");
  const end = opens ? texts.findIndex((text, index) => index > start && text.trim() === mark) : -1;
  return texts.map((text, index) => (index <= end ? "" : text.trimEnd()));
}

type Note = { heading: { text: string; line: number }; text: string; line: number; lastLine: number };

function findNotes(texts: readonly string[]): Note[] {
  const tokens = parser.parse(texts.join("\n"), {});
  const notes: Note[] = [];
  let heading = { text: "", line: 0 };

  for (const [index, { type, level, map }] of tokens.entries()) {
    const isItem = type === "list_item_open" && level === 1;
    if (!map || type === "hr" || type.endsWith("list_open") || (level > 0 && !isItem)) continue;
    const [from, to] = map;
    if (type === "heading_open") {
      heading = { text: (tokens[index + 1]?.content ?? "").replace(/:$/, ""), line: from + 1 };
      continue;
    }
    const lines = isItem ? withoutMarker(texts.slice(from, to)) : texts.slice(from, to);
    const opening = tokens[isItem ? index + 1 : index];
    const wrapped = opening?.type === "paragraph_open" ? (opening.map?.[1] ?? from) - from : 0;
    const paragraph = lines.slice(0, wrapped).map((each) => each.trim());
    const source = [paragraph.join(" "), ...lines.slice(wrapped)].join("\n");
    const text = (type === "html_block" ? source.replace(/<!--.*?(-->|$)/gs, "") : source).trim();
    if (text === "") continue;

    const last = notes.at(-1);
    if (["fence", "code_block"].includes(type) && last?.heading === heading) {
      last.text += source.trimEnd();
      last.lastLine = to;
    } else notes.push({ heading, text, line: from + 1, lastLine: to });
  }
  return notes;
}

function withoutMarker([first = "", ...rest]: readonly string[]): string[] {
  const width = MARKER.exec(first)?.[0].length ?? 0;
  const indent = new RegExp(`^(\\t| {1,${Math.max(width, 1)}})`);
  return [first.slice(width), ...rest.map((text) => text.replace(indent, ""))];
}
