import type { IncomingMessage } from "node:http";
import { CredenceError } from "@/lib/contract/errors";
import { parseShallow } from "@/lib/contract/json";
import { LIMITS } from "@/lib/contract/limits";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Read from Node's own request, as a web stream would cost more than a recall does. */
export async function readJson(incoming: IncomingMessage): Promise<unknown> {
  if (Number(incoming.headers["content-length"]) > LIMITS.requestBytes) throw tooLarge();
  const bytes = await readBytes(incoming);
  if (bytes.length === 0) return {};
  try {
    return parseShallow(utf8.decode(bytes));
  } catch (error) {
    throw error instanceof SyntaxError
      ? unreadable("is not valid JSON. Check its quotes, commas and brackets")
      : unreadable("is not valid UTF-8. Encode it as UTF-8");
  }
}

function readBytes(incoming: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const cutShort = (): void => reject(unreadable("was cut short. Send it again"));
    // The client may have left while its key was being checked, and then no event would come.
    if (incoming.destroyed) return cutShort();
    const chunks: Buffer[] = [];
    let size = 0;
    const collect = (chunk: Buffer): void => {
      size += chunk.length;
      if (size <= LIMITS.requestBytes) return void chunks.push(chunk);
      // The rest flows on unread, because a closed socket would keep the client from seeing the answer.
      incoming.off("data", collect);
      reject(tooLarge());
    };
    incoming.on("data", collect);
    incoming.on("end", () => resolve(Buffer.concat(chunks)));
    incoming.on("error", cutShort);
  });
}

function unreadable(problem: string): CredenceError {
  return new CredenceError("invalid_input", `The request's body ${problem}.`, { field: "" });
}

function tooLarge(): CredenceError {
  const message = `A request may be at most ${LIMITS.requestBytes / 2 ** 20} MB. Split it, or import it as a file.`;
  return new CredenceError("too_large", message, { limit: LIMITS.requestBytes });
}
