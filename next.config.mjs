/** @type {import("next").NextConfig} */
export default {
  agentRules: false,
  devIndicators: false,
  poweredByHeader: false,
  // `npm test` checks the types, so that a first start does not wait for them.
  typescript: { ignoreBuildErrors: true },
};
