// Prints the brief for a repository without setting Lorepin up in it.
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const [folder] = process.argv.slice(2);
// npm runs scripts in the package's folder; INIT_CWD is where the user typed the path.
const repository = folder ? resolve(process.env.INIT_CWD ?? ".", folder) : root;
const args = [resolve(root, "apps/cli/bin/lorepin.cjs"), "brief", "--preview", "-C", repository];
process.exitCode = spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 1;
