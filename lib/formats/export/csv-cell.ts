// Spreadsheets run a cell that starts with one of these as a formula. The apostrophe is in the
// list so that text which really starts with one can be told from a guard.
const NEEDS_GUARD = /^[=+\-@\t\r']/;

/** Keeps a cell as text when a spreadsheet opens it. */
export function guardCell(text: string): string {
  return NEEDS_GUARD.test(text) ? `'${text}` : text;
}

/** Undoes `guardCell`. An apostrophe that guards nothing, as in "'tis", is part of the text. */
export function unguardCell(cell: string): string {
  return cell.startsWith("'") && NEEDS_GUARD.test(cell.slice(1)) ? cell.slice(1) : cell;
}
