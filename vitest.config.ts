import { availableParallelism } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

const SOAK = "apps/cli/test/soak.test.ts";

/** For the projects that run the bundles. */
const built = { globalSetup: join(import.meta.dirname, "packages/testkit/src/build-setup.ts") };

const sideBySide = {
  // A worker often waits, for a process that it has started or for a retry.
  maxWorkers: 3 * availableParallelism(),
  isolate: false,
  // Optimising one grammar's lexer takes 400 MB, and each git that a worker starts costs more the larger it is.
  execArgv: ["--liftoff-only"],
  sequence: { groupOrder: 1 },
};

export default defineConfig({
  resolve: {
    alias: { "@lorepin/feature-testkit": join(import.meta.dirname, "packages/feature-testkit/src/index.ts") },
  },
  test: {
    globalSetup: "packages/testkit/src/global-setup.ts",
    // Tests run real git and real processes; the limit only catches a hang.
    testTimeout: 180_000,
    fsModuleCache: true,
    projects: [
      {
        extends: true,
        test: {
          name: "source",
          include: ["{packages/*,apps/daemon,apps/bench}/test/**/*.test.ts", "scripts/*.test.ts"],
          env: { NO_BUNDLES: "1" },
          ...sideBySide,
        },
      },
      {
        extends: true,
        test: {
          name: "cli",
          include: ["apps/{cli,collector}/test/**/*.test.ts"],
          exclude: [SOAK],
          env: { RESIDENT_CLI: process.env.RESIDENT_CLI ?? "1" },
          ...sideBySide,
          ...built,
        },
      },
      // On its own: beside it, other tests' hooks would miss their deadlines.
      { extends: true, test: { name: "soak", include: [SOAK], sequence: { groupOrder: 2 }, ...built } },
      // These fetch from npm and Hugging Face, so they cannot share the others' closed network.
      {
        extends: true,
        test: {
          name: "online",
          include: ["apps/{e2e/packed,e2e/shells,cli/online}/*.test.ts"],
          testTimeout: 600_000,
          hookTimeout: 600_000,
          ...built,
        },
      },
      // These need a system, or a disk, that `.ci/run` does not have.
      ...["windows", "ignore-case"].map((name) => ({
        extends: true as const,
        test: { name, include: [`apps/e2e/${name}/*.test.ts`], ...built },
      })),
      { extends: true, test: { name: "e2e", include: ["apps/e2e/test/**/*.test.ts"], ...built } },
    ],
  },
});
