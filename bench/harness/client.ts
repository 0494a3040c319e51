import { Agent, request } from "node:http";

export type Client = {
  get<Answer>(path: string): Promise<Answer>;
  post<Answer>(path: string, body: unknown): Promise<Answer>;
  send<Answer>(method: string, path: string, body?: unknown): Promise<Answer>;
};

/** JSON over keep-alive HTTP. A failure is thrown, so that no error is timed as if it were an answer. */
export function httpClient(origin: string, key: string): Client {
  const agent = new Agent({ keepAlive: true, timeout: 600_000 });
  const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };

  // `fetch` would add more time than the quickest requests take.
  async function send<Answer>(method: string, path: string, body?: unknown): Promise<Answer> {
    const text = await new Promise<string>((resolve, reject) => {
      request(origin + path, { method, agent, headers }, (response) => {
        const chunks: Buffer[] = [];
        response.on("data", (chunk: Buffer) => chunks.push(chunk)).on("error", reject);
        response.on("end", () => {
          const answer = Buffer.concat(chunks).toString();
          if ((response.statusCode ?? 500) < 300) resolve(answer);
          else reject(new Error(`${method} ${path} answered ${response.statusCode}: ${answer}`));
        });
      })
        .on("error", reject)
        .end(body === undefined ? undefined : JSON.stringify(body));
    });
    return JSON.parse(text || "null");
  }
  return { send, get: (path) => send("GET", path), post: (path, body) => send("POST", path, body) };
}
