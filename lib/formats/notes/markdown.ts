import type { Bytes } from "@/lib/formats/encodings";
import type { Row } from "@/lib/formats/format";
import { readWhole } from "@/lib/formats/whole-file";
import { outerBlocks } from "./markdown-blocks";

const LIMIT = { kind: "Markdown", megabytes: 1, remedy: "Split it at a heading, and import each part." };

const HEADING_OR_UNDERLINE = /^ {0,3}(#{1,6}\s+\S|(===+|---+|\+\+\+)\s*$)/;
const FENCE = /^\s*(```|~~~)/;
const MARKER = /^\s*([-*+]|\d{1,9}[.)])(\s+|$)/;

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
  const texts = withoutFrontMatter(file.text.split("\n"));
  for (const { heading, text, line, lastLine } of findNotes(texts)) {
    const lead = heading.text && `${heading.text}:${FENCE.test(text) || text.startsWith("|") ? "\n" : " "}`;
    const body = lead + text;
    const place = { line, size: body.length, share: lastLine / texts.length };
    const fault = file.faultWithin(heading.line, heading.line) ?? file.faultWithin(line, lastLine);
    yield fault ? { ...place, fault } : { ...place, fields: { body } };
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

function* findNotes(texts: readonly string[]): Generator<Note> {
  let heading = { text: "", line: 0 };
  let last: Note | undefined;

  for (const { type, from, to, paragraphEnd, title } of outerBlocks(texts.join("\n"))) {
    if (type === "heading_open") {
      heading = { text: title.replace(/:$/, ""), line: from + 1 };
      continue;
    }
    const lines = type === "list_item_open" ? withoutMarker(texts.slice(from, to)) : texts.slice(from, to);
    const paragraph = lines.slice(0, paragraphEnd - from).map((each) => each.trim());
    const source = [paragraph.join(" "), ...lines.slice(paragraphEnd - from)].join("\n");
    const text = (type === "html_block" ? source.replace(/<!--.*?(-->|$)/gs, "") : source).trim();
    if (text === "") continue;

    if (["fence", "code_block"].includes(type) && last?.heading === heading) {
      last.text += source.trimEnd();
      last.lastLine = to;
      continue;
    }
    if (last) yield last;
    last = { heading, text, line: from + 1, lastLine: to };
  }
  if (last) yield last;
}

function withoutMarker([first = "", ...rest]: readonly string[]): string[] {
  const width = MARKER.exec(first)?.[0].length ?? 0;
  const indent = new RegExp(`^(\\t| {1,${Math.max(width, 1)}})`);
  return [first.slice(width), ...rest.map((text) => text.replace(indent, ""))];
}
