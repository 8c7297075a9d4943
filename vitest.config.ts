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
      // These fetch from npm, so they cannot share the others' closed network.
      {
        extends: true,
        test: {
          name: "packed",
          include: ["apps/e2e/packed/*.test.ts"],
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      },
      { extends: true, test: { name: "e2e", include: ["apps/e2e/test/**/*.test.ts"] } },
    ],
  },
});
