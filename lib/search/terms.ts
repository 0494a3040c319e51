import { isStopWord, openContractions, stemOf } from "./english";
import { fold } from "./fold";
import { isGrammar, soughtPieces, storedPieces, UNSPACED_LETTER } from "./unspaced";

/** Stored beside each memory's terms. Raise it with any change to what `storedTerms` gives. */
export const TERMS_VERSION = 1;

/** Marks a stop word, which a list's search can ask for but which never makes a recall match. */
export const STOP_MARK = "~";

/** Marks a word of the label that a body opens with, as in "Ana: …". */
export const LABEL_MARK = "@";

/** The last term of a body that ends in a question. */
export const ASKS = `${STOP_MARK}?`;

const WORD = new RegExp(
  `(${UNSPACED_LETTER}+)|(?:(?!${UNSPACED_LETTER})[\\p{L}\\p{N}\\p{M}])+|\\p{Extended_Pictographic}`,
  "gu",
);
const LABEL = /^\s*([\p{L}\p{M}][\p{L}\p{M}\p{N}.'’-]{0,30}(?: [\p{L}\p{M}\p{N}.'’-]{1,30}){0,2})(?::\s|：)/u;
const JSON_TOKEN = /"(?:[^"\\]|\\.)*"(?=(\s*:)?)|-?\d[\d.e+-]*/gi;

export type Word = { word: string; term: string };

function wordsOf(text: string, piecesOf: (run: string) => string[]): Word[] {
  const words: Word[] = [];
  for (const [word, unspaced] of openContractions(fold(text)).matchAll(WORD)) {
    if (unspaced === undefined) {
      words.push({ word, term: isStopWord(word) ? STOP_MARK + word : stemOf(word) });
      continue;
    }
    for (const piece of piecesOf(unspaced)) {
      words.push({ word: piece, term: isGrammar(piece) ? STOP_MARK + piece : piece });
    }
  }
  return words;
}

/** A body's terms, each between spaces. */
export function storedTerms(body: string): string {
  const text = matchableText(body);
  const terms = wordsOf(text, storedPieces).map(({ term }) => term);
  const label = wordsOf(LABEL.exec(body)?.[1] ?? "", storedPieces).filter(isMeaningful);
  const asks = /[?？]$/.test(text.trimEnd().slice(-1)) ? [ASKS] : [];
  return ` ${[...terms, ...label.map(({ term }) => LABEL_MARK + term), ...asks].join(" ")} `;
}

/** Every distinct word of a search, stop words too. */
export function searchWords(query: string): Word[] {
  return [...new Map(wordsOf(query, soughtPieces).map((word) => [word.term, word])).values()];
}

export function isMeaningful({ term }: Word): boolean {
  return !term.startsWith(STOP_MARK);
}

/** A JSON body is matched on its values; its keys are the same in every row, and would match them all. */
export function matchableText(body: string): string {
  if (!/^\s*[{[]/.test(body)) return body;
  try {
    JSON.parse(body);
  } catch {
    return body;
  }
  // Read from the text, because parsing rounds a long number such as an order's id.
  return Array.from(body.matchAll(JSON_TOKEN))
    .filter(([, isKey]) => !isKey)
    .map(([token]) => (token.startsWith('"') ? String(JSON.parse(token)).toWellFormed() : token))
    .join("\n");
}
