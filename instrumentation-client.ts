// Next runs this in the browser before any page's code. It fits two libraries to the content security policy.
import { config } from "zod/v4/core";

// Zod would otherwise try `eval`, which the policy refuses and reports.
config({ jitless: true });

// Radix locks scrolling behind a dialog with a style element, and looks for its nonce under this name.
Object.assign(globalThis, {
  __webpack_nonce__: document.querySelector<HTMLScriptElement>("script[nonce]")?.nonce,
});
