import { execSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const CLAUDE_VERSION = "2.1.358";

/** Real clients are large, so only these tests install them, into a folder of their own. */
const folder = join(import.meta.dirname, "..", ".clients", `claude-code-${CLAUDE_VERSION}`);
const done = join(folder, "installed");

export const CLAUDE = join(folder, "node_modules", "@anthropic-ai", "claude-code", "bin", "claude.exe");

export function installClients(): void {
  if (existsSync(done)) return;
  mkdirSync(folder, { recursive: true });
  const manifest = { private: true, dependencies: { "@anthropic-ai/claude-code": CLAUDE_VERSION } };
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  execSync("npm install --no-audit --no-fund --prefix .", { cwd: folder, stdio: "inherit" });
  writeFileSync(done, "");
}
