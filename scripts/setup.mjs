// Installs and builds. Plain JavaScript, since it runs on the machine's own Node before the workspace has one.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { nodePackage } from "../apps/cli/bin/node-package.cjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const quiet = process.argv.includes("--quiet");
const { name, program } = nodePackage(process);
const ownNode = join(root, "node_modules", name, program);
const env = {
  ...process.env,
  PATH: [dirname(ownNode), join(root, "node_modules", ".bin"), process.env.PATH].join(delimiter),
  TURBO_TELEMETRY_DISABLED: "1",
  LOREPIN_SETUP: "1",
};

/** Output goes to stderr, so that the stdout of `npm start` holds the brief alone. */
function run(command) {
  const stdio = quiet ? ["ignore", "pipe", "pipe"] : ["ignore", 2, 2];
  const { status, stdout, stderr, error } = spawnSync(command, { cwd: root, env, shell: true, stdio });
  if (status === 0) return;
  console.error(`${stdout ?? ""}${stderr ?? ""}${error?.message ?? ""}\nSet-up failed at: ${command}`);
  process.exit(1);
}

if (quiet) console.error("Installing and building; the first time takes about a minute.");
// The command line alone needs none of what the tests, the collector and the extension do.
const isCliOnly = process.argv.includes("--cli-only");
run(
  `npx --yes ${packageManager} install --frozen-lockfile${isCliOnly ? " --filter={apps/cli}... --filter=." : ""}`,
);
// The workspace's Node is an optional dependency for each usual machine, so pnpm succeeds without it.
const node = existsSync(ownNode) ? ownNode : process.execPath;
if (node !== ownNode && Number.parseInt(process.versions.node, 10) < 24) {
  console.error(
    `The build needs Node 24, and ${name} could not be installed from npm. Install Node 24, and try again.`,
  );
  process.exit(1);
}
run(`turbo run build${isCliOnly ? " --filter=./apps/cli" : ""}`);

// A shell would go on with the Node that it found before the workspace had one.
if (process.argv.includes("--then")) {
  const { status, error } = spawnSync(node, process.argv.slice(process.argv.indexOf("--then") + 1), {
    cwd: root,
    env,
    stdio: "inherit",
  });
  if (error) throw error;
  process.exitCode = status ?? 1;
}
