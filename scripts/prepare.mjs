// npm runs `prepare` on every install and `npx` in a checkout, and those must stay quick. But for an
// install from a git URL it runs no `prepack`, so that case, which npm marks with this variable, builds here.
if (process.env._PACOTE_NO_PREPARE_) await import("./prepack.mjs");
