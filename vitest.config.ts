import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    globalSetup: "packages/testkit/src/global-setup.ts",
    // Tests run real git and real processes; the limit only catches a hang.
    testTimeout: 180_000,
    projects: [
      {
        extends: true,
        test: { name: "main", include: ["{packages/*,apps/cli,apps/collector}/test/**/*.test.ts"] },
      },
      { extends: true, test: { name: "e2e", include: ["apps/e2e/test/**/*.test.ts"] } },
    ],
  },
});
