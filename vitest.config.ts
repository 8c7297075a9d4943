import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const SOAK = "apps/cli/test/soak.test.ts";

export default defineConfig({
  test: {
    globalSetup: "packages/testkit/src/global-setup.ts",
    // Tests run real git and real processes; the limit only catches a hang.
    testTimeout: 180_000,
    fsModuleCache: true,
    projects: [
      {
        extends: true,
        test: {
          name: "main",
          include: ["{packages/*,apps/cli,apps/collector}/test/**/*.test.ts"],
          exclude: [SOAK],
          env: { RESIDENT_CLI: process.env.RESIDENT_CLI ?? "1" },
          // A worker often waits, for a process that it has started or for a retry.
          maxWorkers: 2 * availableParallelism(),
          isolate: false,
          sequence: { groupOrder: 1 },
        },
      },
      // On its own: beside it, other tests' hooks would miss their deadlines.
      { extends: true, test: { name: "soak", include: [SOAK], sequence: { groupOrder: 2 } } },
      // These fetch from npm and Hugging Face, so they cannot share the others' closed network.
      {
        extends: true,
        test: {
          name: "online",
          include: ["apps/{e2e/packed,cli/online}/*.test.ts"],
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      },
      { extends: true, test: { name: "e2e", include: ["apps/e2e/test/**/*.test.ts"] } },
    ],
  },
});
