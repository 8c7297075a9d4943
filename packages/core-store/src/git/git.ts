import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type ErrorCode, ifExists, LorepinError } from "../errors.ts";
import type { Env } from "../files/user-folders.ts";
import { redact } from "../secrets/redact.ts";
import { executable } from "../system/programs.ts";
import { clipMiddle, oneLine } from "../text.ts";
import type { Location } from "./locate.ts";

export interface GitOptions {
  /** Written to git's standard input. */
  input?: string | Uint8Array;
  /** Exit codes, besides 0, that are an answer rather than a failure. */
  accept?: number[];
  /** With "latin1", each character of the output is one byte. */
  encoding?: "utf8" | "latin1";
  /** More variables. Unlike inherited ones, these may point git at another index or folder. */
  env?: Env;
}

/** Runs git with an argument list, never a shell, and returns its standard output. */
export type Git = (args: string[], call?: GitOptions) => Promise<string>;

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

/** Git sets these inside its own hooks and aliases, where they would point it away from the folder we name. */
const REDIRECTS =
  /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|NAMESPACE|PREFIX|\w+_PATHSPECS)$/;

/** These make git take no lock that the user might need, and print plain UTF-8 whatever the user's config says. */
const PLAIN = ["--no-optional-locks", "-c", "log.showSignature=false", "-c", "i18n.logOutputEncoding=UTF-8"];

/** In a partial clone only these may fetch missing objects, since they move files or commits for the user. */
const MAY_FETCH =
  /^(?:checkout|commit|diff|merge|merge-recursive|merge-tree|pull|push|read-tree|reset|stash|switch|worktree)$/;

const commandIn = (args: string[]): string => args.find((arg) => /^[a-z][a-z-]*$/.test(arg)) ?? "";

/** Makes a `Git` that runs in `cwd`. The signal ends its running processes. */
export function createGit(cwd: string, options: { env: Env; signal?: AbortSignal }): Git {
  const inherited = Object.entries(options.env).filter(([name]) => !REDIRECTS.test(name));
  const env = { ...Object.fromEntries(inherited), GIT_TERMINAL_PROMPT: "0" };
  const offline = { ...env, GIT_NO_LAZY_FETCH: "1" };
  const settings = { cwd, signal: options.signal, maxBuffer: MAX_OUTPUT_BYTES, windowsHide: true };
  return (args, { input, accept = [], encoding = "utf8", env: added } = {}) =>
    new Promise((resolve, reject) => {
      if (options.signal?.aborted) return reject(gitError(args, { code: "ABORT_ERR" }, ""));
      // It is loaded here, since most hooks start no process.
      const { execFile } = process.getBuiltinModule("node:child_process");
      const child = execFile(
        executable("git", env),
        [...PLAIN, ...args],
        { ...settings, encoding, env: { ...(MAY_FETCH.test(commandIn(args)) ? env : offline), ...added } },
        (error, stdout, stderr) => {
          if (!error || accept.includes(Number(error.code))) resolve(stdout);
          else reject(gitError(args, error, stdout.slice(-2000) + stderr));
        },
      );
      // A broken pipe means that git exited early, and the callback above gets the reason.
      child.stdin?.on("error", () => undefined).end(input);
    });
}

function gitError(args: string[], error: { code?: unknown }, output: string): LorepinError {
  const failed = (message: string, hint: string, code: ErrorCode = "GIT_FAILED"): LorepinError =>
    new LorepinError(code, message, { hint, cause: error });
  if (error.code === "ENOENT")
    return failed("git was not found.", "Install git and put it on the PATH.", "GIT_MISSING");
  const command = `git ${commandIn(args)}`;
  if (output.includes("lazy fetching disabled"))
    return failed(
      `This partial clone lacks what ${command} needs.`,
      "Lorepin fetches nothing unasked; a full clone has it.",
    );
  // A remote's address may hold a token.
  const message = redact(output.slice(-20_000).replace(/^hint:.*/gm, "") || `exit code ${error.code}`);
  const reason = error.code === "ABORT_ERR" ? "it took too long" : clipMiddle(oneLine(message), 1500);
  return failed(`${command} failed (${reason}).`, "Check that `git status` works in this repository.");
}

const readHead = (gitDir: string): string => readFileSync(join(gitDir, "HEAD"), "utf8").trim();
const branchIn = (ref = ""): string | undefined => ref.match(/^refs\/heads\/(.+)/)?.[1];

/** The branch that a checkout is on, even before its first commit, or null when HEAD is detached. */
export async function currentBranch(location: Location, git: Git): Promise<string | null> {
  const head = readHead(location.gitDir).replace(/^ref: /, "");
  // In a reftable repository the HEAD file is a placeholder, and only git can tell.
  const ref =
    head === "refs/heads/.invalid"
      ? await git([`--git-dir=${location.gitDir}`, "symbolic-ref", "--quiet", "HEAD"], { accept: [1] })
      : head;
  return branchIn(ref) ?? null;
}

/** Like `currentBranch`, but during a rebase, which detaches HEAD, it returns the branch being rebased. */
export async function workingBranch(location: Location, git: Git): Promise<string | null> {
  const rebased = (folder: string): string | undefined =>
    branchIn(ifExists(() => readFileSync(join(location.gitDir, folder, "head-name"), "utf8")));
  return (await currentBranch(location, git)) ?? rebased("rebase-merge") ?? rebased("rebase-apply") ?? null;
}

function readRef(commonDir: string, ref: string): string | undefined {
  const read = (name: string): string | undefined =>
    ifExists(() => readFileSync(join(commonDir, name), "utf8"));
  const loose = read(ref);
  if (loose !== undefined) return loose.trim();
  const packed = read("packed-refs") ?? "";
  const end = packed.indexOf(` ${ref}\n`);
  return end < 0 ? undefined : packed.slice(packed.lastIndexOf("\n", end) + 1, end);
}

/** The commit that is checked out, or null before the first. Git is only started if its plain files do not tell. */
export async function headCommit({ gitDir, commonDir }: Location, git: Git): Promise<string | null> {
  const head = readHead(gitDir);
  const plain = head.startsWith("ref: ") ? readRef(commonDir, head.slice(5)) : head;
  if (plain && !plain.startsWith("ref: ")) return plain;
  return (await git(["rev-parse", "--quiet", "--verify", "HEAD"], { accept: [1] })).trim() || null;
}
