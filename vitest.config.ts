import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: process.env.BROWSER_TESTS ? [] : ["test/platform/browser/**"],
    isolate: false,
    testTimeout: 60_000,
    maxConcurrency: 3,
  },
});
