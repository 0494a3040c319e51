export { type MemoryOptions, memoryMiddleware, type RecallCounts } from "./middleware.js";
export { type MemoryTools, memoryTools } from "./tools.js";
