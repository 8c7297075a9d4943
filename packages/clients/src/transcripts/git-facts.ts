// What a shell command did in git: commits, switches of branch and pull requests.

import { pathRules, systemOfPath } from "@lorepin/core-store/internal";
import { GIT_VERDICTS } from "../commands/runners.ts";
import { gitWords, type ShellStep, stepFolder } from "../commands/shell.ts";
import { outputLines } from "../commands/verdicts.ts";
import type { Fact } from "./entry.ts";
import type { ReaderState } from "./reader.ts";
import { redactAndClip } from "./redact.ts";

const COMMITS = /^(?:commit|cherry-pick|revert|merge|rebase)$/;
const COMMIT_LINE = /^\[[^\]\n]{1,300} ([0-9a-f]{7,64})\] (.*)$/gm;
const NAMES_BRANCH =
  /^Switched to (?:a new |and reset )?branch '(.+)'$|^\[(\S+) (?:\(root-commit\) )?[0-9a-f]{7,}\] /gm;
const QUIET_SWITCH = /^(?:switch(?: -q)?(?: -q?c)?|checkout(?: -q)? -q?[bB]) (\w[\w./-]*)(?: |$)/;
const PULL_REQUEST = /https:\/\/[\w.-]{1,200}\/[\w./-]{1,300}\/(?:pull|merge_requests)\/\d+/;

/** `git commit -q` prints nothing, so the subject comes from the command, if the commit is known to have been made. */
function quietSubject(step: ShellStep, output: string, exitCode: number | undefined): string | undefined {
  const words = gitWords(step) ?? [];
  const showsError = /nothing (?:added )?to commit|no changes added|^(?:fatal|error):|fail|hook/im.test(
    output,
  );
  // In any language, a commit command that could print its summary line and does not has made no commit.
  const isMuted =
    step.isPiped || step.writes.length > 0 || words.some((word) => /^(?:-[a-z]*q[a-z]*|--quiet)$/.test(word));
  const reachedPush = outputLines(output).some((line) => GIT_VERDICTS["git push"].failed.test(line));
  // A proxy such as rtk may exit with 0 although git did not.
  const isRefused = /^(?:FAILED\b|fatal: |husky - )/m.test(output);
  const isMade = reachedPush || (exitCode === 0 && !isRefused && !(step.masked && (showsError || !isMuted)));
  const flag = words.findIndex((word) => /^(?:-[a-z]*m|--message)$/.test(word));
  const subject =
    words[0] === "commit" && flag > 0 && isMade ? words[flag + 1]?.trim().split("\n")[0] : undefined;
  return words.includes("--dry-run") || subject?.includes("$(") ? undefined : subject;
}

/** `before` is the branch that the command began on, which a commit made ahead of a switch belongs to. */
export function commitFacts(
  steps: ShellStep[],
  output: string,
  exitCode: number | undefined,
  before: string | null,
): Fact[] {
  const commitSteps = steps.filter((step) => COMMITS.test(gitWords(step)?.[0] ?? ""));
  const factOf = (step: ShellStep, subject: string, sha?: string): Fact => {
    const amends = step.words.includes("--amend") || undefined;
    const isAhead =
      steps.findIndex((it) => /^(?:checkout|switch)$/.test(gitWords(it)?.[0] ?? "")) > steps.indexOf(step);
    return {
      kind: "commit",
      subject: redactAndClip(subject, 300),
      dir: stepFolder(step),
      sha,
      amends,
      ...(isAhead && { branch: before }),
    };
  };
  const last = commitSteps.at(-1);
  const printed = last ? [...output.matchAll(COMMIT_LINE)] : [];
  if (last && printed.length > 0)
    return printed.map(([, sha, subject = ""], index) => factOf(commitSteps[index] ?? last, subject, sha));
  return commitSteps.flatMap((step) => {
    const subject = quietSubject(step, output, exitCode);
    return subject ? [factOf(step, subject)] : [];
  });
}

/**
 * The branch that a command went to. Codex names its branch only at the start and Claude Code's note of it lags
 * behind, so git's own output is followed, where it is about the conversation's own checkout.
 */
export function branchAfter(
  steps: ShellStep[],
  output: string,
  exitCode: number | undefined,
  state: ReaderState,
): string | undefined {
  const moves = steps.filter((step) => /^(?:checkout|switch|commit)$/.test(gitWords(step)?.[0] ?? ""));
  const home = state.startedIn;
  const isHere = (step: ShellStep): boolean =>
    pathRules(systemOfPath(home)).isSamePath(home, stepFolder(step));
  if (state.bySubagent || moves.length === 0 || !moves.every(isHere)) return undefined;
  const [, switchedTo, committedOn] = [...output.matchAll(NAMES_BRANCH)].at(-1) ?? [];
  const lines = exitCode === 0 ? moves.map((step) => gitWords(step)?.join(" ")) : [];
  // In another language only the quoted name is the same. A checkout of a file prints none.
  const quoted = (line = ""): string | undefined => {
    const name = line.match(/^checkout (\w[\w./-]*)$/)?.[1];
    return name && output.includes(`'${name}'`) && !/detach|HEAD/.test(output) ? name : undefined;
  };
  return (
    switchedTo ??
    committedOn ??
    lines.map((line) => line?.match(QUIET_SWITCH)?.[1] ?? quoted(line)).findLast(Boolean)
  );
}

export function pullRequestFacts(steps: ShellStep[], output: string): Fact[] {
  const opens = steps.some(({ words }) => /^(?:gh pr|glab mr) create$/.test(words.slice(0, 3).join(" ")));
  const url = opens ? output.match(PULL_REQUEST)?.[0] : undefined;
  return url ? [{ kind: "pull-request", url }] : [];
}
