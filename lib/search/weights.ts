/** The one setting for all data. */
export const WEIGHTS = {
  /** BM25's k1 and b. Memories are short, so neither repeats nor length say much. */
  saturation: 0.4,
  lengthNorm: 0.2,
  /** The share of a term's score that a match lends along its session. An answer follows its question. */
  toNext: 0.8,
  toPrevious: 0.3,
  secondStep: 0.5,
};
