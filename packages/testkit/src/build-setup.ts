import { execFileSync } from "node:child_process";
import { delimiter, join } from "node:path";
import type { TestProject } from "vitest/node";

/** Builds the bundles before any test runs them. With nothing changed, that takes a second. */
export default function setup(project: TestProject): void {
  // Under Wine, Linux has built them just before.
  if (process.env.BUILT_FOR_WINE) return;
  const { root } = project.config;
  const PATH = [join(root, "node_modules", ".bin"), process.env.PATH].join(delimiter);
  const env = { ...process.env, PATH, TURBO_TELEMETRY_DISABLED: "1" };
  const build = (): void =>
    void execFileSync("turbo", ["run", "build", "--output-logs=errors-only"], {
      cwd: root,
      env,
      stdio: ["ignore", 2, 2],
      shell: process.platform === "win32",
    });
  build();
  project.onTestsRerun(build);
}
