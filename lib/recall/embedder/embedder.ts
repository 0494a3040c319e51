/** What recall needs of a model. */
export type Embedder = {
  /** The name under which its vectors are stored. */
  readonly model: string;
  /** Null when the model is not ready, is failing or is too slow. It never throws, and keeps no text. */
  embedQuery(text: string): Promise<Float32Array | null>;
};
