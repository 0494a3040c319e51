/** Scripts that put no space between words, and Korean, which joins its particles on. */
export const UNSPACED_LETTER =
  "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}]";

const WORD_SIZED = /^[\p{sc=Han}\p{sc=Hangul}]$/u;
const ALPHABETIC = /^[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const GRAMMAR = new Set(
  "的了是在我你您他她它们們这這那吗嗎呢吧啊和与與也都就很不没沒有个個什么麼怎哪谁誰私何はがのをにでともかですまたへやねよ은는이가을를에의도다요",
);
const segmenter = new Intl.Segmenter("und", { granularity: "word" });

/**
 * What a run of such letters is stored as: every pair of neighbours, and each letter that can be a word
 * alone. That needs no dictionary, so it is the same on every machine.
 */
export function storedPieces(run: string): string[] {
  const letters = [...run];
  if (letters.length === 1) return letters;
  return [...pairs(letters), ...letters.filter((letter) => WORD_SIZED.test(letter))];
}

/** What a query's run looks for: its pairs, and the letters that a dictionary says are words there. */
export function soughtPieces(run: string): string[] {
  const letters = [...run];
  if (letters.length === 1) return letters;
  // The segmenter slows down on long runs, so it gets them in parts.
  const words = (run.match(/.{1,200}/gsu) ?? []).flatMap((part) =>
    Array.from(segmenter.segment(part), ({ segment }) => segment),
  );
  const alone = words.filter((word) => WORD_SIZED.test(word));
  return [...pairs(letters), ...alone];
}

/**
 * Pairs of an alphabet's letters are too common to mean much, so those scripts use threes.
 * A shorter run stands for itself.
 */
function pairs(letters: string[]): string[] {
  const size = ALPHABETIC.test(letters[0] ?? "") ? 3 : 2;
  if (letters.length <= size) return [letters.join("")];
  return letters.slice(size - 1).map((_, at) => letters.slice(at, at + size).join(""));
}

/** Made of particles and pronouns alone: these scripts' stop words. */
export function isGrammar(piece: string): boolean {
  return [...piece].every((letter) => GRAMMAR.has(letter));
}
