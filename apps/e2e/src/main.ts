// Installs the real clients and Ollama, then runs the tests. On Linux those of the clients get a network with nothing but loopback.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { installClients } from "./clients.ts";
import { installOllama } from "./ollama.ts";

const root = join(import.meta.dirname, "../../..");
const vitest = [
  process.execPath,
  join(root, "node_modules/vitest/vitest.mjs"),
  "run",
  "--passWithNoTests",
  "--project",
];
const asRoot = process.getuid?.() === 0 ? [] : ["--map-root-user"];
const isolated = ["unshare", "--net", ...asRoot, "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];

installClients();
await installOllama();
for (const [command = "", ...args] of [
  [...(process.platform === "linux" ? isolated : []), ...vitest, "e2e"],
  [...vitest, "online"],
]) {
  const { status, error } = spawnSync(command, [...args, ...process.argv.slice(2)], {
    cwd: root,
    stdio: "inherit",
  });
  if (error) throw error;
  process.exitCode ||= status ?? 1;
}
