// Real clients are large, so only these tests install them, each into a folder of its own.
import { execFileSync, execSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const FROM_NPM = {
  "@anthropic-ai/claude-code": "2.1.358",
  "@openai/codex": "0.177.3",
  "@google/gemini-cli": "0.72.0",
  "opencode-ai": "1.19.5",
  "@github/copilot": "1.0.102",
  "@earendil-works/pi-coding-agent": "1.11.0",
  "@qwen-code/qwen-code": "0.24.4",
  cline: "3.0.76",
};
/** The first has to fetch another Node. The second is the oldest that Lorepin itself runs on. */
const NODE_VERSIONS = { 20: "20.20.2", 22: "22.16.0" };
const CODE_SERVER_VERSION = "4.114";
const ACTIONLINT_VERSION = "1.7.12";
/** The new one has reftables. The old one is Ubuntu 22.04's. */
const GIT_VERSIONS = { old: "2.34.1", new: "2.56.0" };

export const clientFolder = (name: string, version: string): string =>
  join(import.meta.dirname, "..", ".clients", `${name.split("/").at(-1)}-${version}`);

const fileOf = (name: keyof typeof FROM_NPM, path: string): string =>
  join(clientFolder(name, FROM_NPM[name]), "node_modules", name, path);

export const CLAUDE = fileOf("@anthropic-ai/claude-code", "bin/claude.exe");
export const CODEX = fileOf("@openai/codex", "bin/codex.js");
export const GEMINI = fileOf("@google/gemini-cli", "bundle/gemini.js");
/** These three are programs in a package for each system, which is installed beside the one that names them. */
const SYSTEM = `${process.platform}-${process.arch}`;
export const OPENCODE = fileOf("opencode-ai", `../opencode-${SYSTEM}/bin/opencode`);
export const COPILOT = fileOf("@github/copilot", `../copilot-${SYSTEM}/copilot`);
export const CLINE = fileOf("cline", `../@cline/cli-${SYSTEM}/bin/cline`);
export const PI = fileOf("@earendil-works/pi-coding-agent", "dist/bundle/cli.js");
export const QWEN = fileOf("@qwen-code/qwen-code", "cli-entry.js");
export const oldNode = (major: keyof typeof NODE_VERSIONS): string =>
  join(clientFolder("node", NODE_VERSIONS[major]), "node_modules/node/bin/node");
export const ACTIONLINT = join(clientFolder("actionlint", ACTIONLINT_VERSION), "env", "bin", "actionlint");
/** A conda environment, with a Node of its own. */
export const CODE_SERVER = join(clientFolder("code-server", CODE_SERVER_VERSION), "env");

const gitPrefix = (version: string): string => join(clientFolder("git", version), "env");
export const GIT_FOLDERS = {
  old: join(gitPrefix(GIT_VERSIONS.old), "bin"),
  new: join(gitPrefix(GIT_VERSIONS.new), "bin"),
};

function once(folder: string, install: () => void): void {
  const done = join(folder, "installed");
  if (existsSync(done)) return;
  mkdirSync(folder, { recursive: true });
  install();
  writeFileSync(done, "");
}

export function installFromConda(prefix: string, spec: string): void {
  const options = ["--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge"];
  execFileSync("micromamba", ["create", ...options, spec], { stdio: "inherit" });
}

export function installClients(): void {
  const nodes = Object.values(NODE_VERSIONS).map((version) => ["node", version] as const);
  for (const [name, version] of [...Object.entries(FROM_NPM), ...nodes]) {
    const cwd = clientFolder(name, version);
    once(cwd, () => {
      writeFileSync(
        join(cwd, "package.json"),
        JSON.stringify({ private: true, dependencies: { [name]: version } }),
      );
      execSync("npm install --no-audit --no-fund --prefix .", { cwd, stdio: "inherit" });
    });
  }
  once(join(CODE_SERVER, ".."), () => installFromConda(CODE_SERVER, `code-server=${CODE_SERVER_VERSION}`));
  for (const version of Object.values(GIT_VERSIONS))
    once(clientFolder("git", version), () => installFromConda(gitPrefix(version), `git=${version}`));
  once(join(ACTIONLINT, "../../.."), () =>
    installFromConda(join(ACTIONLINT, "../.."), `actionlint=${ACTIONLINT_VERSION}`),
  );
}
