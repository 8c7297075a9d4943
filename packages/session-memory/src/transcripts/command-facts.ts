import { redact, stripEscapes } from "@lorepin/core-store";
import { type Check, checkOf } from "../commands/checks.ts";
import { covers } from "../commands/covers.ts";
import { excerptOf, isPushFailure, outcomeOf } from "../commands/outcome.ts";
import { folderOf, gitWords, type Step, stepsOf, within, withoutHeredocs } from "../commands/shell.ts";
import type { Fact } from "./entry.ts";
import { type Call, editFact, ends, keep, type ReaderState } from "./format.ts";

const COMMITS = /^(?:commit|cherry-pick|revert|merge|rebase)$/;
const COMMIT_LINE = /^\[[^\]\n]{1,300} ([0-9a-f]{7,64})\] (.*)$/gm;
const NAMES_BRANCH =
  /^Switched to (?:a new |and reset )?branch '(.+)'$|^\[(\S+) (?:\(root-commit\) )?[0-9a-f]{7,}\] /gm;
const QUIET_SWITCH = /^(?:switch(?: -q)?(?: -q?c)?|checkout(?: -q)? -q?[bB]) (\w[\w./-]*)(?: |$)/;
const PULL_REQUEST = /https:\/\/[\w.-]{1,200}\/[\w./-]{1,300}\/(?:pull|merge_requests)\/\d+/;

export const keepCommand = (command: string): string => keep(withoutHeredocs(ends(command)), 2000);

/** `git commit -q` prints nothing, so the subject comes from the command, if the commit is known to have been made. */
function quietSubject(step: Step, output: string, exitCode: number | undefined): string | undefined {
  const words = gitWords(step) ?? [];
  const isTrouble = /nothing (?:added )?to commit|no changes added|^(?:fatal|error):|fail|hook/im.test(
    output,
  );
  const isMade = isPushFailure(output) || (exitCode === 0 && !(step.masked && isTrouble));
  const flag = words.findIndex((word) => /^(?:-[a-z]*m|--message)$/.test(word));
  const subject =
    words[0] === "commit" && flag > 0 && isMade ? words[flag + 1]?.trim().split("\n")[0] : undefined;
  return words.includes("--dry-run") || subject?.includes("$(") ? undefined : subject;
}

/** `before` is the branch that the command began on, which a commit made ahead of a switch belongs to. */
function commitFacts(
  steps: Step[],
  output: string,
  exitCode: number | undefined,
  before: string | null,
): Fact[] {
  const makers = steps.filter((step) => COMMITS.test(gitWords(step)?.[0] ?? ""));
  const factOf = (step: Step, subject: string, sha?: string): Fact => {
    const amends = step.words.includes("--amend") || undefined;
    const isAhead =
      steps.findIndex((it) => /^(?:checkout|switch)$/.test(gitWords(it)?.[0] ?? "")) > steps.indexOf(step);
    return {
      kind: "commit",
      subject: keep(subject, 300),
      dir: folderOf(step),
      sha,
      amends,
      ...(isAhead && { branch: before }),
    };
  };
  const last = makers.at(-1);
  const printed = last ? [...output.matchAll(COMMIT_LINE)] : [];
  if (last && printed.length > 0)
    return printed.map(([, sha, subject = ""], index) => factOf(makers[index] ?? last, subject, sha));
  return makers.flatMap((step) => {
    const subject = quietSubject(step, output, exitCode);
    return subject ? [factOf(step, subject)] : [];
  });
}

/**
 * The branch that a command went to. Codex names its branch only at the start and Claude Code's note of it lags
 * behind, so git's own words are followed, where they are about the conversation's own checkout.
 */
function branchAfter(
  steps: Step[],
  output: string,
  exitCode: number | undefined,
  state: ReaderState,
): string | undefined {
  const moves = steps.filter((step) => /^(?:checkout|switch|commit)$/.test(gitWords(step)?.[0] ?? ""));
  const home = within(state.startedIn, "");
  const isHere = (step: Step): boolean => within(folderOf(step), "") === home;
  if (state.bySubagent || moves.length === 0 || !moves.every(isHere)) return undefined;
  const [, switchedTo, committedOn] = [...output.matchAll(NAMES_BRANCH)].at(-1) ?? [];
  const lines = exitCode === 0 ? moves.map((step) => gitWords(step)?.join(" ")) : [];
  return switchedTo ?? committedOn ?? lines.map((line) => line?.match(QUIET_SWITCH)?.[1]).findLast(Boolean);
}

function pullRequestFacts(steps: Step[], output: string): Fact[] {
  const opens = steps.some(({ words }) => /^(?:gh pr|glab mr) create$/.test(words.slice(0, 3).join(" ")));
  const url = opens ? output.match(PULL_REQUEST)?.[0] : undefined;
  return url ? [{ kind: "pull-request", url }] : [];
}

/** The plain ways to change files from a shell: `cat > file`, `sed -i`, `mv` and `rm`. */
function changedBy(step: Step): { written?: string[]; removed?: string[] } {
  const [program = "", ...args] = gitWords(step) ?? step.words;
  const operands = args.filter(
    (arg, index) => arg !== "" && !arg.startsWith("-") && args[index - 1] !== "-e",
  );
  if (/^(?:cat|echo|printf)$/.test(program)) return { written: step.writes };
  if (program === "rm") return { removed: operands };
  // Without an extension the target may be a folder.
  if (program === "mv" && operands.length === 2 && /\w\.\w+$/.test(operands[1] ?? "")) {
    return { removed: operands.slice(0, 1), written: operands.slice(1) };
  }
  if (program !== "sed" || !args.some((arg) => /^(?:-[Ern]*i|--in-place)/.test(arg))) return {};
  return { written: args.includes("-e") ? operands : operands.slice(1) };
}

function editFacts(step: Step): Fact[] {
  const { written = [], removed = [] } = changedBy(step);
  const paths = [...removed, ...written].filter((path) => !/[$*?{`~\n]|^\/dev\/|\[redacted\]/.test(path));
  return paths.flatMap((path) =>
    editFact(step.dir, path, {
      marks: [],
      byShell: step.words[0] !== "git" || undefined,
      deleted: removed.includes(path) || undefined,
    }),
  );
}

/** A check still open in the background no longer matters once a later run of it has a result. */
function dropRepeated(state: ReaderState, steps: Step[]): void {
  const checksOf = (all: Step[]): Check[] => all.flatMap((step) => checkOf(step) ?? []);
  const isRepeated = ({ process, command = "", dir = "" }: Call): boolean =>
    process !== undefined &&
    checksOf(stepsOf(command, dir)).some((open) => checksOf(steps).some((it) => covers(it, open)));
  state.calls = state.calls.filter((call) => !isRepeated(call));
}

/** What a finished shell command says about the work. Of its output, only a failed check's few lines are kept. */
export function commandFacts(
  { command = "", dir = "", branch }: Pick<Call, "command" | "dir" | "branch">,
  raw: string,
  exitCode: number | undefined,
  state: ReaderState,
): Fact[] {
  const steps = stepsOf(command, dir);
  const output = stripEscapes(ends(raw));
  const commits = commitFacts(steps, output, exitCode, branch ?? state.branch);
  state.branch = branchAfter(steps, output, exitCode, state) ?? state.branch;
  const outcome = outcomeOf(steps, output, exitCode);
  if (outcome !== "unknown") dropRepeated(state, steps);
  const isFailedCheck = outcome === "failed" && steps.some(checkOf);
  const excerpt = isFailedCheck ? excerptOf(redact(output)) : undefined;
  // An edit that comes before a failing check has still been made.
  const edits = outcome === "failed" && !isFailedCheck ? [] : steps.flatMap(editFacts);
  return [
    ...edits,
    ...commits,
    { kind: "command", command, dir, outcome, exitCode, excerpt },
    ...pullRequestFacts(steps, output),
  ];
}
