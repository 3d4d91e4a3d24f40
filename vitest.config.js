import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.js"],
    // These need a cluster, which `npm run test:trino` starts.
    exclude: process.env.CUTLINE_TEST_TRINO ? [] : ["test/trino/**"],
    setupFiles: ["test/support/setup.js"],
    // Node itself loads the built package, so that its workers and lazy imports run as they do for users.
    server: { deps: { external: [/[\\/]dist[\\/]/] } },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
