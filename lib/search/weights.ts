/** The one setting for all data. `npm run bench -- quality` measures it. */
export const WEIGHTS = {
  /** BM25's k1 and b. Memories are short, so neither repeats nor length say much. */
  saturation: 0.4,
  lengthNorm: 0.2,
  /** For a synonym, or a word that only begins alike, such as "painter" for "painting". */
  relatedWord: 0.62,

  /** The share of a score that a match lends along its session. An answer follows its question. */
  toNext: 0.7,
  toPrevious: 0.45,
  secondStep: 0.6,
  /** A word in this many memories, and this share of them, lends nothing: it says little, and costs the most. */
  commonCount: 500,
  commonShare: 0.03,

  labelNamed: 1.6,
  /** Without a label, a memory's first word most often says whom it is about. */
  openingNamed: 1.25,
  dateNamed: 3,
  /** People tell of a thing some days after it happens. */
  soonAfter: 2,
  daysAfter: 7,
  /** The query asks when, and the memory has a word of time. */
  tellsWhen: 1.4,
  /** A memory that ends in a question is less likely to be the answer. */
  asks: 0.85,

  /** What perfect closeness is worth, in words that only one memory has. */
  meaning: 2.8,
  /** How much of what all near memories share is taken out of the query. */
  sharedMeaning: 0.9,
  /** How many memories may match by meaning alone. */
  closest: 8,
};
