import type { StoreSettings } from "@/lib/contract/stores";

export type Api = ReturnType<typeof createApi>;

let storesMade = 0;

/** Calls `/v1` with a key. Any answer but a success throws, with its status and body. */
export function createApi(url: string, key: string) {
  async function call(method: string, path: string, body?: unknown) {
    const response = await fetch(`${url}/v1${path}`, {
      method,
      headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${text}`);
    return text ? JSON.parse(text) : undefined;
  }

  return {
    get: (path: string) => call("GET", path),
    post: (path: string, body: unknown) => call("POST", path, body),
    patch: (path: string, body: unknown) => call("PATCH", path, body),
    delete: (path: string) => call("DELETE", path),
    /** An empty store for one test, as the tests share a server. Resolves to its name. */
    async newStore(settings: StoreSettings = {}) {
      const name = `store-${++storesMade}`;
      await call("POST", "/stores", { name, ...settings });
      return name;
    },
  };
}
