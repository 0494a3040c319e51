import type { BrowserContext } from "@playwright/test";

/** A list that fills with the uncaught errors and policy violations of every page in the context. */
export async function watchFaults(context: BrowserContext) {
  const faults: string[] = [];
  context.on("weberror", (failure) => faults.push(failure.error().message));
  await context.exposeFunction("reportViolation", (violation: string) => faults.push(violation));
  await context.addInitScript(() => {
    addEventListener("securitypolicyviolation", ({ effectiveDirective, blockedURI, sourceFile }) => {
      const violation = `${effectiveDirective} blocked ${blockedURI} from ${sourceFile} at ${location.pathname}`;
      Reflect.get(window, "reportViolation")(violation);
    });
  });
  return faults;
}
