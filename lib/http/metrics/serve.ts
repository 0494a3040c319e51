import type { HttpBindings } from "@hono/node-server";
import { collectDefaultMetrics, Registry } from "prom-client";
import { readVitals } from "@/lib/operations/vitals";
import type { Services } from "@/lib/services";
import { authenticate } from "../authenticate";
import { sendText } from "../send";
import { requestDurations } from "./requests";
import { describeVitals } from "./vitals";

export const METRICS_PATH = "/metrics";

/** Gauges named like counters, which `promtool` rejects. Each is only the sum of another metric. */
const MISNAMED = ["handles", "requests", "resources"].map((kind) => `nodejs_active_${kind}_total`);

let lasting: Registry | undefined;

/** Made at the first scrape, as watching the event loop wakes the process a hundred times a second. */
function processMetrics(): Registry {
  if (lasting) return lasting;
  lasting = new Registry();
  collectDefaultMetrics({ register: lasting });
  for (const name of MISNAMED) lasting.removeSingleMetric(name);
  lasting.registerMetric(requestDurations);
  return lasting;
}

export async function serveMetrics(
  services: Services,
  { incoming, outgoing }: HttpBindings,
): Promise<Response> {
  const vitals = await readVitals({ ...services, actor: await authenticate(services, incoming) });
  const registry = Registry.merge([describeVitals(vitals, services.version), processMetrics()]);
  return sendText(outgoing, 200, registry.contentType, await registry.metrics());
}
