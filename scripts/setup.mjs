// Installs and builds. Plain JavaScript, since it runs on the machine's own Node before the workspace has one.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const quiet = process.argv.includes("--quiet");
const env = {
  ...process.env,
  PATH: [join(root, "node_modules", ".bin"), process.env.PATH].join(delimiter),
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
  `npx --yes ${packageManager} install --frozen-lockfile${isCliOnly ? " --filter=lorepin... --filter=." : ""}`,
);
run(`turbo run build${isCliOnly ? " --filter=lorepin" : ""}`);

// A shell would go on with the Node that it found before the workspace had one.
if (process.argv.includes("--then")) {
  const node = join(root, "node_modules", "node", "bin", process.platform === "win32" ? "node.exe" : "node");
  const { status, error } = spawnSync(node, process.argv.slice(process.argv.indexOf("--then") + 1), {
    cwd: root,
    env,
    stdio: "inherit",
  });
  if (error) throw error;
  process.exitCode = status ?? 1;
}
