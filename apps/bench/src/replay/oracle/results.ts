// Every command that a project's conversations ran, with its outcome, and with the checks that git's hooks ran.

import { posix } from "node:path";
import type { Conversation, Git, Project } from "../projects.ts";
import { type Packages, type Step, stepsOf } from "./checks.ts";
import { type Outcome, outcomeBySummary, outcomesOf } from "./outcomes.ts";
import { COMMIT } from "./runners.ts";
import { type ShellRun, shellRunsOf } from "./shell-runs.ts";

const HOOK_FILE = /^\.(?:husky|githooks)\/pre-commit$/;
const SKIPS_HOOKS = /--no-verify|commit -n\b|HUSKY=0|core\.hooksPath/;
const REFUSED = /^(?:<tool_use_error>|The user doesn't want|Permission .* denied|.*hook error)/;

export interface Result {
  step: Step;
  outcome: Outcome;
  run: ShellRun;
  conversation: Conversation;
  isInHook: boolean;
}

interface Setup {
  packages: Packages;
  hookChecks: Step[];
}

/** The scripts and the pre-commit hook that the checkout at `root` had at a commit. */
export function setupAt(git: Git, commit: string, root: string): Setup {
  const paths = git(["ls-tree", "-r", "--name-only", commit]).split("\n");
  const read = (path: string): string => git(["cat-file", "blob", `${commit}:${path}`]);
  const packages: Packages = new Map(
    paths
      .filter(
        (path) => posix.basename(path) === "package.json" && !/fixtures|testdata|templates?\//.test(path),
      )
      .map((path) => [posix.resolve(root, path, ".."), JSON.parse(read(path))]),
  );
  const hookSteps = paths
    .filter((path) => HOOK_FILE.test(path))
    .flatMap((path) => stepsOf(read(path), root, packages));
  return { packages, hookChecks: hookSteps.filter(({ isCheck }) => isCheck) };
}

function resultsOfRun(run: ShellRun, conversation: Conversation, { packages, hookChecks }: Setup): Result[] {
  const steps = stepsOf(run.command, run.cwd, packages);
  const outcomes = outcomesOf(steps, run);
  return steps.flatMap((step, index) => {
    const own = { step, outcome: outcomes[index] ?? "unknown", run, conversation, isInHook: false };
    if (step.runner !== COMMIT || SKIPS_HOOKS.test(run.command)) return [own];
    const inHook = hookChecks.map((check) => {
      const outcome = own.outcome === "passed" ? own.outcome : outcomeBySummary(check, run.output);
      return { ...own, step: check, outcome, isInHook: true };
    });
    return [...inHook.filter(({ outcome }) => outcome !== "unknown"), own];
  });
}

/** Oldest first. */
export function resultsOf(
  { git, conversations }: Project,
  commitAtStart: Map<Conversation, string>,
): Result[] {
  return conversations
    .flatMap((conversation) => {
      const { lines, facts, start } = conversation;
      const setup = setupAt(git, commitAtStart.get(conversation) as string, facts.cwd);
      return shellRunsOf(lines, facts.client, facts.cwd)
        .filter(
          ({ at, output, exitCode }) => at >= start && (exitCode !== undefined || !REFUSED.test(output)),
        )
        .flatMap((run) => resultsOfRun(run, conversation, setup));
    })
    .sort((a, b) => a.run.at - b.run.at);
}
