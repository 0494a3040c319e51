import { z } from "zod";
import { ErrorAnswer } from "@/lib/contract/errors";
import { Health } from "@/lib/contract/health";
import { type Route, statusesOf } from "./route";

type Schema = z.core.JSONSchema.BaseSchema;
type Described = Omit<Route, "handle">;
type Convert = (schema: z.ZodType) => Schema;

export const OPENAPI_PATH = "/v1/openapi.json";

const PATH_PARAMETER = /:(\w+)/g;

const OPEN_ROUTES: Described[] = [
  {
    method: "GET",
    path: "/healthz",
    name: "checkHealth",
    summary: "Check that it can serve",
    answer: Health,
  },
  {
    method: "GET",
    path: OPENAPI_PATH,
    name: "getOpenApi",
    summary: "Get this document",
    answer: z.object({}),
  },
];

export function describeApi(routes: readonly Route[], version: string): object {
  const schemas: Record<string, unknown> = {};

  /** Answers are read as input too, which leaves them open to new fields. */
  const convert: Convert = (schema) => {
    const json = JSON.stringify(z.toJSONSchema(schema, { io: "input" }));
    const moved: Schema = JSON.parse(json.replaceAll("#/$defs/", "#/components/schemas/"));
    const { $schema: _, $defs, ...rest } = moved;
    Object.assign(schemas, $defs);
    return rest;
  };

  const paths: Record<string, object> = {};
  for (const route of [...OPEN_ROUTES, ...routes]) {
    const path = route.path.replace(PATH_PARAMETER, "{$1}");
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: describeRoute(route, convert) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Credence", version, summary: "A memory service for AI agents that people govern." },
    servers: [{ url: "/" }],
    security: [{ key: [] }],
    paths,
    components: { schemas, securitySchemes: { key: { type: "http", scheme: "bearer" } } },
  };
}

function describeRoute(route: Described, convert: Convert): object {
  const asJson = (schema: z.ZodType): object => ({ "application/json": { schema: convert(schema) } });
  const { body, upload, answer, download } = route;
  const file = download && Object.fromEntries(download.map((type) => [type, {}]));
  const successes = Object.entries(statusesOf(route)).map(([status, description]) => [
    status,
    { description, content: answer ? asJson(answer) : file },
  ]);
  return {
    operationId: route.name,
    summary: route.summary,
    security: OPEN_ROUTES.includes(route) ? [] : undefined,
    parameters: describeParameters(route, convert),
    requestBody: upload
      ? { required: true, content: Object.fromEntries(upload.map((type) => [type, {}])) }
      : body && { required: !body.safeParse({}).success, content: asJson(body) },
    responses: {
      ...Object.fromEntries(successes),
      default: { description: "A failure, with its cause and remedy.", content: asJson(ErrorAnswer) },
    },
  };
}

function describeParameters({ path, query }: Described, convert: Convert): object[] {
  const inPath = [...path.matchAll(PATH_PARAMETER)].map(([, name]) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  }));
  const { properties = {}, required = [] }: Schema = query ? convert(query) : {};
  const inQuery = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: "query",
    required: required.includes(name),
    schema,
  }));
  return [...inPath, ...inQuery];
}
