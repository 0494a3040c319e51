import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
} from "@modelcontextprotocol/sdk/types.js";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import type { Connection } from "./connection";
import { INSTRUCTIONS } from "./instructions";
import { TOOLS } from "./tools";

type Incoming = { message: unknown; protocolVersion: string | undefined };

const LISTINGS = TOOLS.map(({ listing }) => listing);

/** Shared, because the SDK would otherwise build one for every request. */
const jsonSchemaValidator = new AjvJsonSchemaValidator();

/** Each message gets a server of its own and leaves nothing behind, so any process can answer the next. */
export async function answerMessage(
  connection: Connection,
  { message, protocolVersion }: Incoming,
  version: string,
): Promise<Response> {
  const server = createServer(connection, version);
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  // The answer is always JSON, so a client is not turned away for leaving streams out of its `Accept`.
  const headers = new Headers({
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
  });
  if (protocolVersion) headers.set("mcp-protocol-version", protocolVersion);
  const request = new Request(connection.context.publicUrl, { method: "POST", headers });
  await server.connect(transport);
  try {
    return await transport.handleRequest(request, { parsedBody: message });
  } finally {
    await server.close();
  }
}

/** The SDK's `McpServer` would judge the arguments by the schema shown to the model, and in its own words. */
function createServer(connection: Connection, version: string): Server {
  const server = new Server(
    { name: "credence", title: "Credence", version },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS, jsonSchemaValidator },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: LISTINGS }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
    const tool = TOOLS.find(({ listing }) => listing.name === params.name);
    if (tool) return tool.call(connection, params.arguments ?? {});
    const names = LISTINGS.map(({ name }) => name).join(", ");
    throw new McpError(ErrorCode.InvalidParams, `There is no such tool. Use one of: ${names}.`);
  });
  return server;
}
