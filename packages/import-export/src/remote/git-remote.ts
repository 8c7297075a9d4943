// Talks to the remote through a bare repository of Lorepin's own, so that the user's refs and config are never touched.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Env, type Git, isLorepinError, type Location, LorepinError, redact } from "@lorepin/core-store";
import { createGit } from "@lorepin/core-store/internal";
import { cacheFolder } from "./paths.ts";

/** Commits, by ref. */
export type Tips = Map<string, string>;

const FILE = "segment.age";
const LIST_MS = 30_000;
const TRANSFER_MS = 30 * 60_000;
/** The most that is read from git at once. */
const BATCH_BYTES = 16 * 1024 * 1024;
/** The user's own settings must not run hooks here, and encrypted files cannot be compressed. */
const SETTINGS = [
  "core.hooksPath=no-hooks",
  "core.compression=0",
  "core.bigFileThreshold=1",
  "gc.autoDetach=false",
  "maintenance.autoDetach=false",
].flatMap((it) => ["-c", it]);

/** In the background nobody could answer a question, so none may open a window. */
const withoutPrompts = (env: Env): Env =>
  env.LOREPIN_BACKGROUND ? { ...env, GCM_INTERACTIVE: "never", SSH_ASKPASS_REQUIRE: "never" } : env;

const gitIn = (cwd: string, env: Env, limitMs: number): Git =>
  createGit(cwd, { env: withoutPrompts(env), signal: AbortSignal.timeout(limitMs) });

function unreachable(url: string, cause: unknown): unknown {
  if (!isLorepinError(cause, "GIT_FAILED")) return cause;
  return new LorepinError("UNREACHABLE", `The remote ${redact(url)} could not be used: ${cause.message}`, {
    hint: "Check the network, and that git can use that address from outside any repository.",
    cause,
  });
}

const parseTips = (output: string): Tips =>
  new Map(
    Array.from(output.matchAll(/^(\w+)\s(refs\/lorepin\/\S+)$/gm), ([, commit = "", ref = ""]) => [
      ref,
      commit,
    ]),
  );

/** Lorepin's refs on a remote, of all keys and projects. As in a sync, the config of the repository at `cwd` is not read. */
export async function listRemote(
  url: string,
  cwd: string,
  env: Env,
  options = ["--git-dir=no-repository"],
): Promise<Tips> {
  try {
    return parseTips(await gitIn(cwd, env, LIST_MS)([...options, "ls-remote", "--", url, "refs/lorepin/*"]));
  } catch (error) {
    throw unreachable(url, error);
  }
}

/** Only the holder of the project's sync lock may use one. */
export class GitRemote {
  readonly url: string;
  readonly #location: Location;
  readonly #env: Env;
  readonly #folder: string;

  constructor(url: string, location: Location, env: Env) {
    this.url = url;
    this.#location = location;
    this.#env = env;
    this.#folder = cacheFolder(location);
  }

  async list(): Promise<Tips> {
    return listRemote(this.url, this.#location.dataDir, this.#env, await this.#open());
  }

  /** Fetches the refs under a prefix, and returns them. They may be newer than the last list. */
  async fetch(prefix: string): Promise<Tips> {
    const options = ["--quiet", "--prune", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head"];
    await this.#transfer(["fetch", ...options, "--", this.url, `+${prefix}*:${prefix}*`]);
    return parseTips(await this.#git(["for-each-ref", "--format=%(objectname) %(refname)", prefix]));
  }

  async has(commit: string): Promise<boolean> {
    return (
      (await this.#git(["rev-parse", "--quiet", "--verify", `${commit}^{commit}`], { accept: [1] })) !== ""
    );
  }

  /** The commits after `known`, oldest first. Returns `undefined` if `tip` does not continue from there. */
  async commitsAfter(known: string | undefined, tip: string): Promise<string[] | undefined> {
    const range = known ? [tip, `^${known}`] : [tip];
    const output = await this.#git([
      "rev-list",
      "--ignore-missing",
      "--reverse",
      "--parents",
      ...range,
      "--",
    ]);
    const lines = (output.match(/.+/g) ?? []).map((line) => line.split(" "));
    return lines.length > 0 && lines[0]?.[1] === known ? lines.map(([commit = ""]) => commit) : undefined;
  }

  /** Yields each commit's segment, or `undefined` for a commit that has none. */
  async *segments(commits: string[]): AsyncGenerator<Buffer | undefined> {
    const namesOf = (some: string[]): string => some.map((commit) => `${commit}:${FILE}\n`).join("");
    const listed = await this.#git(["cat-file", "--batch-check"], { input: namesOf(commits) });
    const sizes = listed.split("\n").map((line) => Number(line.match(/ (\d+)$/)?.[1] ?? -1));
    for (let start = 0, end = 0; start < commits.length; start = end) {
      for (let bytes = 0; end < commits.length && bytes < BATCH_BYTES; end++) bytes += sizes[end] ?? 0;
      const input = namesOf(commits.slice(start, end));
      const output = await this.#git(["cat-file", "--batch"], { input, encoding: "latin1" });
      let position = 0;
      for (const size of sizes.slice(start, end)) {
        const from = output.indexOf("\n", position) + 1;
        yield size < 0 ? undefined : Buffer.from(output.slice(from, from + size), "latin1");
        position = from + size + 1;
      }
    }
  }

  /** Adds a commit for each segment to a ref that is still at `parent`, or makes the ref. Returns the last commit. */
  async append(ref: string, parent: string | undefined, segments: Uint8Array[]): Promise<string> {
    const commit = `commit ${ref}\nmark :1\ncommitter Lorepin <> ${Math.floor(Date.now() / 1000)} +0000\ndata 0\n`;
    const parts = segments.flatMap((segment, index) => [
      Buffer.from(`${commit}${index === 0 && parent ? `from ${parent}\n` : ""}`),
      Buffer.from(`M 100644 inline ${FILE}\ndata ${segment.length}\n`),
      segment,
    ]);
    const input = Buffer.concat([...parts, Buffer.from("\nget-mark :1\ndone\n")]);
    const tip = (await this.#write(["fast-import", "--quiet", "--force", "--done"], input)).trim();
    await this.#push(new Map([[ref, parent ?? ""]]), tip);
    return tip;
  }

  /** Deletes refs, unless one has moved from its commit. */
  delete(tips: Tips): Promise<void> {
    return this.#push(tips, "");
  }

  /** The local copy is fetched again when it is needed. */
  dropCache(): void {
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  }

  async #push(expected: Tips, commit: string): Promise<void> {
    const leases = Array.from(expected, ([ref, tip]) => `--force-with-lease=${ref}:${tip}`);
    const targets = Array.from(expected.keys(), (ref) => `${commit}:${ref}`);
    const options = ["--quiet", "--no-signed", "--no-follow-tags", "--no-recurse-submodules"];
    await this.#git(["push", ...options, ...leases, "--", this.url, ...targets]).catch((error) => {
      throw unreachable(this.url, error);
    });
  }

  async #transfer(args: string[]): Promise<void> {
    await this.#write(args).catch((error) => {
      throw unreachable(this.url, error);
    });
  }

  /** A git that was killed may have left a lock or half a file behind. The copy is then dropped, so the next sync works. */
  async #write(args: string[], input?: Uint8Array): Promise<string> {
    try {
      return await this.#git(args, { input });
    } catch (error) {
      this.dropCache();
      throw error;
    }
  }

  readonly #git: Git = async (args, options) =>
    gitIn(this.#location.dataDir, this.#env, TRANSFER_MS)([...(await this.#open()), ...args], options);

  /** Makes the repository if need be, and returns the options that select it. */
  async #open(): Promise<string[]> {
    // Git makes this folder last.
    if (!existsSync(join(this.#folder, "objects", "info"))) {
      this.dropCache();
      const args = ["init", "--quiet", "--bare", "--template=", "--object-format=sha1", this.#folder];
      await gitIn(this.#location.dataDir, this.#env, LIST_MS)(args);
    }
    return [`--git-dir=${this.#folder}`, ...SETTINGS];
  }
}
