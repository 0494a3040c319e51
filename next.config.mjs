/** @type {import("next").NextConfig} */
export default {
  agentRules: false,
  devIndicators: false,
  // No page has a picture to resize, so the route that would do it stays closed.
  images: { unoptimized: true },
  // In development, Next would print each address and each action's arguments, passwords too.
  logging: { incomingRequests: false, serverFunctions: false },
  poweredByHeader: false,
  // Next would otherwise take a lock file in a folder above, such as the home folder, for the root.
  turbopack: { root: import.meta.dirname },
  // `npm test` checks the types, so that a first start does not wait for them.
  typescript: { ignoreBuildErrors: true },
};
