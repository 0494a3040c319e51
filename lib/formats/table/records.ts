import { CsvError, parse } from "csv-parse/sync";
import { type Fault, refusal } from "@/lib/formats/format";
import { BYTE_ORDER_MARK, type Line, MAX_LINE_BYTES } from "@/lib/formats/lines";

/** With `exact`, spaces around cells and the kind of line break in them are part of the text. */
export type Syntax = { separator: string; exact: boolean };

/** The text of one row, which a quoted cell may spread over several lines. */
export type TableRecord = { line: number; text: string; fault?: Fault | undefined };

export const BAD_QUOTES = refusal(
  'A quoted cell is not closed, or has text after its closing quote. Close it, and double each quote inside it ("").',
);

/**
 * Groups lines into rows. A parser left to itself would let one unclosed quote swallow the rows after it;
 * here a row that does not close properly is refused, and the lines that it took are read again.
 */
export async function* readRecords(
  lines: AsyncIterable<Line>,
  syntax: Syntax,
  width: number,
): AsyncGenerator<TableRecord> {
  let held: Line[] = [];
  let [size, separators] = [0, 0];

  function* giveUp(): Generator<TableRecord> {
    for (const { number, text, fault } of held) {
      const whole = scan(text, syntax, false).ends === "closed";
      yield { line: number, text, fault: fault ?? (whole ? undefined : BAD_QUOTES) };
    }
    held = [];
  }

  for await (const line of lines) {
    const [first] = held;
    if (first) {
      const more = scan(line.text, syntax, true);
      size += line.text.length + 1;
      separators += more.separators;
      if (more.ends !== "broken" && size <= MAX_LINE_BYTES && separators < width) {
        // Inside a cell, the mark is part of the text.
        held.push(line.marked ? { ...line, text: BYTE_ORDER_MARK + line.text } : line);
        if (more.ends === "open") continue;
        const parts = held.map((each) =>
          each.number === line.number ? each.text : each.text + (syntax.exact ? each.ending : "\n"),
        );
        yield { line: first.number, text: parts.join(""), fault: held.find(({ fault }) => fault)?.fault };
        held = [];
        continue;
      }
      yield* giveUp();
    }
    const start = scan(line.text, syntax, false);
    if (start.ends === "open") {
      held = [line];
      [size, separators] = [line.text.length, start.separators];
    } else {
      const fault = line.fault ?? (start.ends === "broken" ? BAD_QUOTES : undefined);
      yield { line: line.number, text: line.text, fault };
    }
  }
  yield* giveUp();
}

/** `separators` counts those that have some text after them, as spreadsheets pad rows with empty cells. */
type Scan = { ends: "closed" | "open" | "broken"; separators: number };

function scan(text: string, { separator, exact }: Syntax, startsQuoted: boolean): Scan {
  let [at, seen, separators] = [0, 0, 0];
  const skipSpaces = (): void => {
    while (!exact && text[at] === " ") at += 1;
  };
  for (let quoted = startsQuoted; ; quoted = false) {
    if (!quoted) skipSpaces();
    if (at < text.length && text[at] !== separator) separators = seen;
    if (quoted || text[at] === '"') {
      at = text.indexOf('"', quoted ? at : at + 1);
      while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
      if (at < 0) return { ends: "open", separators };
      at += 1;
      skipSpaces();
      if (at < text.length && text[at] !== separator) return { ends: "broken", separators };
    }
    at = text.indexOf(separator, at) + 1;
    if (at === 0) return { ends: "closed", separators };
    seen += 1;
  }
}

/** Null if its quotes make no sense. */
export function cellsOf(text: string, { separator, exact }: Syntax): string[] | null {
  const tidy = (cells: string[]): string[] => (exact ? cells : cells.map((cell) => cell.trim()));
  if (!text.includes('"')) return tidy(text.split(separator));
  try {
    const options = { delimiter: separator, record_delimiter: "\n", relax_quotes: true, trim: !exact };
    return tidy(parse(text, options)[0] ?? []);
  } catch (error) {
    if (error instanceof CsvError) return null;
    throw error;
  }
}
