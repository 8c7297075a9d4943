// Seatbelt runs only on macOS. These tests generate its profile for a real worktree, and evaluate the file rules in order.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { requireLocation } from "@lorepin/core-store";
import { isWithin } from "@lorepin/core-store/internal";
import { Sandbox } from "@lorepin/testkit";
import { expect, test } from "vitest";
import { agentGitDir } from "../src/isolation/agent-repository.ts";
import { policyFor } from "../src/isolation/policy.ts";
import { confine } from "../src/isolation/sandbox-runtime.ts";
import { WorktreeManager } from "../src/isolation/worktree-manager.ts";

type Form = string | Form[];

function parse(profile: string): Form[][] {
  const stack: Form[][] = [[]];
  for (const [token] of profile.matchAll(/;.*|#?"(?:[^"\\]|\\.)*"|[()]|[^\s()]+/g)) {
    if (token === "(") stack.push([]);
    else if (token === ")") stack.at(-2).push(stack.pop());
    else if (token[0] !== ";") stack.at(-1).push(token[0] === '"' ? JSON.parse(token) : token);
  }
  return stack[0] as Form[][];
}

/** For a regular file. A filter that this does not know fails the test. */
function matches([kind, ...values]: Form[], path: string): boolean {
  const [value] = values as string[];
  if (kind === "subpath") return isWithin(value, path);
  if (kind === "literal") return value === path;
  if (kind === "regex") return new RegExp(value).test(path);
  if (kind === "vnode-type") return value === "REGULAR-FILE";
  if (kind === "require-not") return !matches(values[0] as Form[], path);
  if (kind === "require-all") return values.every((it) => matches(it as Form[], path));
  throw new Error(`Unknown filter ${kind}`);
}

/** The last rule that matches decides. Rules that name the operation come before those with a wildcard, and then the default. */
function allows(rules: Form[][], operation: string, path: string): boolean {
  for (const name of [operation, operation.replace(/-\w+$/, "*"), "default"]) {
    const rule = rules.findLast((it) => {
      const filters = it.filter((part) => Array.isArray(part) && part[0] !== "with") as Form[][];
      return it.includes(name) && (filters.length === 0 || filters.some((filter) => matches(filter, path)));
    });
    if (rule) return rule[0] === "allow";
  }
  throw new Error("The profile has no default.");
}

test.each([
  ["nothing more", ""],
  ["a folder around the worktrees", ".local"],
])(
  "with %s readable, a command can use its worktree and cannot read the user's files",
  async (_what, extra) => {
    using box = new Sandbox({ homeName: `it's a "home" [1]` });
    const repo = box.repo();
    const dependency = repo.write("node_modules/left/index.js", "");
    const data = box.home.write(".local/share/sdk/table", "");
    const checkout = { location: requireLocation(repo.path), env: repo.env };
    await using worktrees = await WorktreeManager.open(checkout, expect.fail);
    const worktree = await worktrees.create("run", { base: repo.git("rev-parse", "HEAD") });
    const policy = policyFor(worktree, extra ? [join(box.home.path, extra)] : []);
    const command = await confine("true", policy, "darwin");
    const words = execFileSync("bash", ["-c", `printf '%s\\0' ${command}`], { encoding: "utf8" }).split("\0");
    const rules = parse(words[words.indexOf("/usr/bin/sandbox-exec") + 2]);
    const access = (path: string): string =>
      ["read-data", "write-data", "write-create", "write-unlink"]
        .filter((operation) => allows(rules, `file-${operation}`, path))
        .join();

    const [all, read, none] = ["read-data,write-data,write-create,write-unlink", "read-data", ""];
    const expected = {
      [join(worktree.root, "README.md")]: all,
      [join(worktree.root, "src/new.js")]: all,
      [join(policy.env.HOME, ".cache/a")]: all,
      [join(policy.env.TMPDIR, "a")]: all,
      [join(worktree.root, ".git")]: read,
      [join(agentGitDir(worktree), "config")]: read,
      [dependency]: read,
      "/usr/bin/env": read,
      [data]: extra ? read : none,
      [join(worktree.root, "../workspace.json")]: none,
      [join(worktree.root, "../../other-run/a")]: none,
      [join(box.home.path, ".ssh/id_ed25519")]: none,
      [join(box.home.path, ".local/share/lorepin/user.db")]: none,
      [join(repo.path, "README.md")]: none,
      [join(repo.path, ".git/config")]: none,
      [join(repo.path, ".git/objects/pack/a.pack")]: none,
    };
    expect(Object.fromEntries(Object.keys(expected).map((path) => [path, access(path)]))).toEqual(expected);
  },
);
