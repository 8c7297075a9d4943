import { execFile, type SpawnSyncReturns, spawnSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { createSyncFn } from "synckit";
import type { Ran, runResident } from "./resident-cli.ts";

export type Env = Record<string, string>;

const cliFolder = fileURLToPath(new URL("../../../apps/cli", import.meta.url));
// Only a test project whose set-up has built the bundles may run them, so that no test can pass against old ones.
const bundles = process.env.NO_BUNDLES ? join(cliFolder, "not-for-package-tests") : cliFolder;
export const CLI = join(bundles, "bin", "lorepin.cjs");
export const HOOK = join(bundles, "dist", "lorepin-hook.cjs");

const GIT_CONFIG = `
[user]
  name = Dev
  email = dev@example.com
[init]
  defaultBranch = main
  defaultRefFormat = files
[core]
  fsync = none
[gc]
  auto = 0
[maintenance]
  auto = false
[advice]
  detachedHead = false
`;

const isWindows = process.platform === "win32";

function systemVariables(home: string): Env {
  // Tests look for the user's data where Linux has it. Windows has it there too, without LOCALAPPDATA.
  if (process.platform === "darwin") return { XDG_DATA_HOME: join(home, ".local", "share") };
  if (!isWindows) return {};
  const { SystemRoot = "", ComSpec = "", PATHEXT = "" } = process.env;
  // Wine gives a hidden console no title, and Node then aborts when a library looks at `process.title`.
  return { SystemRoot, ComSpec, PATHEXT, NODE_OPTIONS: "--title=node" };
}

/** The folder on the PATH that has a program. */
const folderOf = (file: string): string[] =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .filter((it) => existsSync(join(it, file)))
    .slice(0, 1);

/** A process in the background, such as the indexer, may delete a temporary file or folder while this reads them. */
const filesBelow = (folder: string): [file: string, bytes: string][] =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry): [string, string][] => {
    const path = join(folder, entry.name);
    try {
      if (entry.isDirectory()) return filesBelow(path);
      return entry.isFile() ? [[path, readFileSync(path, "latin1")]] : [];
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return [];
      throw error;
    }
  });

/** A folder to work in, with the environment of the sandbox that holds it. */
export class Folder {
  readonly path: string;
  readonly env: Env;

  constructor(path: string, env: Env) {
    this.path = path;
    this.env = env;
  }

  /** Another folder, by its path from this one. It is not created. */
  at(path: string): Folder {
    return new Folder(join(this.path, path), this.env);
  }

  /** The same folder, with more in its environment. */
  with(env: Env): Folder {
    return new Folder(this.path, { ...this.env, ...env });
  }

  write(file: string, content: string | Uint8Array): string {
    const path = join(this.path, file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  read(file: string): string {
    return readFileSync(join(this.path, file), "utf8");
  }

  /** Every file below, with its bytes, to show that something wrote nothing or that a secret is nowhere. */
  snapshot(): Record<string, string> {
    const name = (file: string): string => relative(this.path, file).replaceAll(sep, "/");
    return Object.fromEntries(filesBelow(this.path).map(([file, bytes]) => [name(file), bytes]));
  }

  run(
    command: string,
    args: string[],
    options: { input?: string; env?: Env } = {},
  ): SpawnSyncReturns<string> {
    const env = { ...this.env, ...options.env };
    return spawnSync(command, args, {
      cwd: this.path,
      env,
      input: options.input,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
      windowsHide: true,
    });
  }

  git(...args: string[]): string {
    return outputOf(this.run("git", args));
  }

  /** Writes the files, commits everything, and gives the commit's hash. */
  commit(subject: string, files: Record<string, string> = {}): string {
    for (const [file, content] of Object.entries(files)) this.write(file, content);
    this.git("add", "--all");
    this.git("commit", "--allow-empty", "--message", subject);
    return this.git("rev-parse", "HEAD");
  }

  /** Only a process can have another time zone. */
  get #isResident(): boolean {
    return Boolean(process.env.RESIDENT_CLI) && this.env.TZ === process.env.TZ;
  }

  /** Runs the built CLI. With RESIDENT_CLI set that takes no new process. */
  cli(...args: string[]): Ran {
    if (!this.#isResident) return this.run(process.execPath, [CLI, ...args]);
    const run = createSyncFn<typeof runResident>(new URL("resident-cli.ts", import.meta.url), {
      tsRunner: "node",
    });
    return run(args, this.path, this.env);
  }

  /** Like `cli`, for a command that a server of the test's has to answer. */
  async call(...args: string[]): Promise<{ status: unknown; stdout: string; stderr: string }> {
    if (!this.#isResident) return this.start(...args);
    return (await import("./resident-cli.ts")).runResident(args, this.path, this.env);
  }

  /** Runs the built CLI in a process beside the test, which may have more of them to start. */
  start(...args: string[]): Promise<{ status: unknown; stdout: string; stderr: string }> {
    return new Promise((resolve) => {
      execFile(process.execPath, [CLI, ...args], { cwd: this.path, env: this.env }, (error, stdout, stderr) =>
        resolve({ status: error ? error.code : 0, stdout, stderr }),
      );
    });
  }

  /** Runs the built CLI, which must succeed, and gives what it printed. */
  lorepin(...args: string[]): string {
    return outputOf(this.cli(...args));
  }
}

function outputOf({ status, stdout, stderr, error }: Ran & { error?: Error }): string {
  if (status !== 0) throw new Error(`Exit code ${status}: ${error?.message ?? stderr + stdout}`);
  return stdout.trimEnd();
}

/** A throwaway machine: its own home folder, and an environment built from nothing. Declare it with `using`. */
export class Sandbox extends Folder {
  readonly home: Folder;

  constructor({ homeName = "home" }: { homeName?: string } = {}) {
    const path = realpathSync.native(mkdtempSync(join(tmpdir(), "lorepin-")));
    const home = join(path, homeName);
    super(path, {
      HOME: home,
      USERPROFILE: home,
      PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
      TZ: "UTC",
      GIT_CONFIG_GLOBAL: join(path, "gitconfig"),
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_EDITOR: "true",
      ...systemVariables(home),
    });
    this.write("gitconfig", GIT_CONFIG);
    this.home = this.folder(homeName);
  }

  folder(path: string): Folder {
    const folder = this.at(path);
    mkdirSync(folder.path, { recursive: true });
    return folder;
  }

  /** Leaves only Node, git and a shell on the PATH, so that this machine's own coding agents are not found. */
  bare(): this {
    if (isWindows) {
      // A program needs the libraries beside it there, and the shell is PowerShell.
      const folders = ["git.exe", "pwsh.exe", "cmd.exe"].flatMap(folderOf);
      this.env.PATH = [dirname(process.execPath), ...folders].join(delimiter);
      return this;
    }
    const links = ["node", "git", "sh"].map((name) =>
      this.run("sh", ["-c", `command -v ${name}`]).stdout.trim(),
    );
    this.env.PATH = this.folder("bin").path;
    for (const target of links) symlinkSync(target, join(this.env.PATH, basename(target)));
    return this;
  }

  /** Puts `lorepin` on the PATH, as a global install does. */
  withLorepin(): this {
    if (isWindows) return this.withProgram("lorepin", `require(${JSON.stringify(CLI)});`);
    symlinkSync(CLI, join(this.#globalFolder().path, "lorepin"));
    return this;
  }

  /** Puts a Node script on the PATH. As after `npm install --global`, Windows gets a batch file and a script for sh. */
  withProgram(name: string, source: string): this {
    const global = this.#globalFolder();
    const script = global.write(`node_modules/${name}/cli.cjs`, source);
    const line = `exec node "${script.replaceAll(sep, "/")}" "$@"`;
    chmodSync(global.write(name, `#!/bin/sh\n${line}\n`), 0o755);
    if (isWindows) global.write(`${name}.cmd`, `@node "%~dp0\\node_modules\\${name}\\cli.cjs" %*\r\n`);
    return this;
  }

  #globalFolder(): Folder {
    const global = this.folder("global");
    this.env.PATH = [global.path, this.env.PATH].join(delimiter);
    return global;
  }

  /** A repository on `main`, with one commit of the given files. */
  repo(path = "shop", files: Record<string, string> = { "README.md": "# Shop\n" }): Folder {
    const repo = this.folder(path);
    repo.git("init");
    repo.commit("Start", files);
    return repo;
  }

  [Symbol.dispose](): void {
    // A hook may have left a process behind that still writes here, such as the one that builds an index.
    rmSync(this.path, { recursive: true, force: true, maxRetries: 10 });
  }
}
