import { Memory } from "@/lib/contract/memories";
import { isCreationTime, loosely, placeOf } from "@/lib/formats/field-names";
import { cellsOf, type Syntax } from "./records";

/** `index` is among the lines that are not blank. A table is `exact` if it is an export of our own. */
export type Header = Syntax & { index: number; cells: string[]; names: string[] };

const SEPARATORS = [",", ";", "\t", "|"];
// No cell can hold it, so in a table of one column a comma is just text.
const NO_SEPARATOR = "\0";
const SEP_LINE = /^\s*"?sep=(.)"?[\s,;]*$/i;
const LIST_OR_FENCE = /^\s*([-*+] |```|\| )/;
/** A table that was copied out of a chat has one above and below it. */
export const FENCE = /^```\w*\s*$/;
const LINES_ABOVE_HEADER = 20;

const MEMORY_FIELDS = new Map(Object.keys(Memory.shape).map((name) => [loosely(name), name]));
const EXPORT_MARKS = ["body", "withheld", "revision", "requested_importance"];

/** Of the first lines, the one with the most known names, one of them for the body. */
export function findHeader(head: readonly string[]): Header | undefined {
  const declared = SEP_LINE.exec(head[0] ?? "")?.[1];
  let best: Header | undefined;
  for (const [index, text] of head.slice(0, LINES_ABOVE_HEADER).entries()) {
    if (LIST_OR_FENCE.test(text) && !(index === 0 && FENCE.test(text))) break;
    for (const separator of declared ? [declared] : SEPARATORS) {
      const cells = cellsOf(text, { separator, exact: false }) ?? [];
      if (!cells.some((cell) => placeOf(cell) === "body")) continue;
      if (best && countKnown(cells) <= countKnown(best.cells)) continue;
      const alone = cells.length === 1 && !declared;
      best = { index, cells, separator: alone ? NO_SEPARATOR : separator, ...nameColumns(cells) };
    }
  }
  return best;
}

function countKnown(cells: readonly string[]): number {
  return cells.filter((cell) => placeOf(cell) || isCreationTime(cell)).length;
}

function nameColumns(cells: readonly string[]): { names: string[]; exact: boolean } {
  const own = cells.map((cell) => MEMORY_FIELDS.get(loosely(cell)) ?? cell);
  const exact = EXPORT_MARKS.every((name) => own.includes(name));
  const names = new Set<string>();
  for (const [index, name] of (exact ? own : cells).entries())
    names.add(name === "" || names.has(name) ? `${name || "column"} ${index + 1}` : name);
  return { names: [...names], exact };
}

/** A table with no header counts too: it is better refused with a reason than stored as lines of text. */
export function isTable(head: readonly string[]): boolean {
  if (SEP_LINE.test(head[0] ?? "")) return true;
  const header = findHeader(head);
  if (header && countKnown(header.cells) > 1) return true;
  // One known word may as well be part of a sentence, as in "Likes pictures, text, and sound".
  if (header?.index === 0 && header.cells.every((cell) => !cell.includes(" "))) return true;
  // The first line may be a title.
  return hasEvenColumns(head.slice(header?.index)) || namesFields(head.slice(0, 3));
}

function namesFields(lines: readonly string[]): boolean {
  return lines.some((text) => !LIST_OR_FENCE.test(text) && countKnown(text.split(/[,;\t](?! )/)) > 1);
}

/** Prose has a space after its commas, and not the same number of them in each line. */
function hasEvenColumns(lines: readonly string[]): boolean {
  const bare = lines.map((text) => text.trim().replace(/"[^"]*"/g, "x"));
  if (bare.length < 2 || /\d,\d{3}|\.$/.test(bare[0] ?? "")) return false;
  return [/,(?! )/, /;(?! )/, /\t/].some((separator) => {
    const widths = bare.map((text) => text.split(separator).length);
    const even = widths.filter((width) => width > 1 && width === widths[0]);
    return even.length >= 0.75 * widths.length;
  });
}
