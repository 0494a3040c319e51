const SURROGATE_PAIR = /[\uD800-\uDBFF][\uDC00-\uDFFF]/g;

/** A character is one Unicode code point, so an emoji counts once. */
export function countCharacters(text: string): number {
  return text.length - (text.match(SURROGATE_PAIR)?.length ?? 0);
}

/** A text that is far too long is not read. */
export function fitsIn(text: string, characters: number): boolean {
  return text.length <= characters || (text.length <= characters * 2 && countCharacters(text) <= characters);
}

/** The start of a text, never cut inside a character. */
export function excerpt(text: string, characters: number): string {
  if (fitsIn(text, characters)) return text;
  return `${[...text.slice(0, characters * 2)].slice(0, characters).join("")}…`;
}
