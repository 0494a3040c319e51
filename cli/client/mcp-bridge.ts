import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import {
  ErrorCode,
  isJSONRPCRequest,
  type JSONRPCMessage,
  type JSONRPCRequest,
} from "@modelcontextprotocol/sdk/types.js";
import { parseAnswer, send } from "./api";
import { warn } from "./output";

const LAST_ANSWER_MS = 500;

/** Passes each message on stdin to the server. Stdout carries the answers and nothing else. */
export async function runBridge(path: string): Promise<void> {
  const headers: Record<string, string> = {
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
  };
  const post = async (message: JSONRPCMessage): Promise<string> =>
    text(await send("POST", path, headers, JSON.stringify(message)));

  async function ask(request: JSONRPCRequest): Promise<JSONRPCMessage> {
    const answer = parseAnswer<JSONRPCMessage>(await post(request));
    if (request.method === "initialize" && "result" in answer) {
      headers["mcp-protocol-version"] = String(answer.result.protocolVersion);
    }
    return answer;
  }

  const stdio = new StdioServerTransport();
  stdio.onerror = () => warn("Skipped input that is not a JSON-RPC message on one line.");
  stdio.onmessage = async (message) => {
    if (isJSONRPCRequest(message))
      await stdio.send(await ask(message).catch((error) => failure(message, error)));
    else await post(message).catch((error) => warn(error.message));
  };
  process.stdout.on("error", () => stdio.close());
  await stdio.start();

  try {
    await post({ jsonrpc: "2.0", id: 0, method: "ping" });
  } catch (error) {
    // Few clients show stderr, so their `initialize` is given time to fail with the same message.
    await setTimeout(LAST_ANSWER_MS);
    throw error;
  }
}

/** A failed call is a tool error, which the model gets to read. The next call tries the server again. */
function failure({ id, method }: JSONRPCRequest, { message }: Error): JSONRPCMessage {
  return method === "tools/call"
    ? { jsonrpc: "2.0", id, result: { isError: true, content: [{ type: "text", text: message }] } }
    : { jsonrpc: "2.0", id, error: { code: ErrorCode.InternalError, message } };
}
