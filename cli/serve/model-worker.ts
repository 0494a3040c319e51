import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { Tokenizer } from "@huggingface/tokenizers";
import { env, InferenceSession, Tensor } from "onnxruntime-web";

/** The length that the model was tuned on. */
const MOST_TOKENS = 256;

const read = (path: string): Buffer => readFileSync(join(workerData as string, path));

// More threads would take the cores that answer requests.
env.wasm.numThreads = 1;
const tokenizer = new Tokenizer(
  JSON.parse(read("tokenizer.json").toString()),
  JSON.parse(read("tokenizer_config.json").toString()),
);
const session = await InferenceSession.create(read("onnx/model_quantized.onnx"));

/** One text a run: the model is quantised over its whole input, so a batch would colour each vector. */
async function embed(text: string): Promise<Float32Array> {
  const { ids: all } = tokenizer.encode(text);
  const ids = all.length > MOST_TOKENS ? all.toSpliced(MOST_TOKENS - 1, all.length - MOST_TOKENS) : all;
  const row = (values: number[]): Tensor =>
    new Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length]);
  const output = await session.run({
    input_ids: row(ids),
    attention_mask: row(ids.map(() => 1)),
    token_type_ids: row(ids.map(() => 0)),
  });
  const tokens = output.last_hidden_state?.data as Float32Array;
  const sum = new Float32Array(tokens.length / ids.length);
  tokens.forEach((part, at) => {
    sum[at % sum.length] = (sum[at % sum.length] ?? 0) + part;
  });
  const length = Math.hypot(...sum);
  return sum.map((part) => part / length);
}

// Null is a refusal. The error is dropped, as it might quote the text.
parentPort?.on("message", async (text: string) =>
  parentPort?.postMessage(await embed(text).catch(() => null)),
);
parentPort?.postMessage("ready");
