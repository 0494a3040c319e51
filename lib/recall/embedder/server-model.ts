import { z } from "zod";
import { type Model, ModelError, networkCause, Refusal } from "./model";

export type ModelServer = { url: string; model: string | undefined; key: string | undefined };

/** Servers differ in how they refuse a text that is too long, and some answer 500. */
const REFUSALS = [400, 413, 422, 500];
const REMEDIES: Record<number, string> = {
  400: "Check CREDENCE_EMBEDDINGS_MODEL.",
  401: "Check CREDENCE_EMBEDDINGS_KEY.",
  403: "Check CREDENCE_EMBEDDINGS_KEY.",
  404: "Check CREDENCE_EMBEDDINGS, which usually ends in /v1, and CREDENCE_EMBEDDINGS_MODEL.",
  429: "It is limiting requests.",
};

const Embedding = z.custom<number[]>(
  (value) => Array.isArray(value) && value.length > 0 && value.every(Number.isFinite),
);
const Answer = z.object({ data: z.array(z.object({ index: z.number().optional(), embedding: Embedding })) });

/** A model behind an OpenAI-compatible `/embeddings`. Its error texts are never read, as they may quote a memory. */
export function serverModel({ url, model, key }: ModelServer): Model {
  const endpoint = new URL(url);
  endpoint.pathname = `${endpoint.pathname.replace(/\/(embeddings\/?)?$/, "")}/embeddings`;
  const headers = { "content-type": "application/json", ...(key ? { authorization: `Bearer ${key}` } : {}) };

  return {
    name: model ?? endpoint.host,
    batchSize: 64,
    async embed(input, { signal }) {
      const body = JSON.stringify({ model, input, encoding_format: "float" });
      const response = await fetch(endpoint, { method: "POST", headers, body, signal }).catch((error) => {
        throw new ModelError(
          `The embedding server cannot be reached (${networkCause(error)}). Check that it runs at CREDENCE_EMBEDDINGS.`,
        );
      });
      if (!response.ok) {
        await response.body?.cancel();
        const { status } = response;
        const message = `The embedding server answered ${status}. ${REMEDIES[status] ?? "Check its log."}`;
        throw REFUSALS.includes(status) ? new Refusal(message) : new ModelError(message);
      }
      const rows = Answer.safeParse(await response.json().catch(() => null)).data?.data;
      if (rows?.length !== input.length) {
        throw new Refusal(
          "The embedding server did not answer with a vector for each text. Check that CREDENCE_EMBEDDINGS is OpenAI-compatible.",
        );
      }
      return rows
        .toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0))
        .map(({ embedding }) => Float32Array.from(embedding));
    },
  };
}
