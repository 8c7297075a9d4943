import { redact, stripEscapes } from "@lorepin/core-store";
import { checkOf } from "../commands/checks.ts";
import { excerptOf, outcomeOf } from "../commands/outcome.ts";
import { gitWords, type Step, stepsOf, within, withoutHeredocs } from "../commands/shell.ts";
import type { Fact } from "./entry.ts";
import { type Call, keep, type ReaderState } from "./format.ts";

const COMMITS = /^(?:commit|cherry-pick|revert|merge|rebase)$/;
const COMMIT_LINE = /^\[[^\]\n]{1,300} ([0-9a-f]{7,64})\] (.*)$/gm;
const NAMES_BRANCH =
  /^Switched to (?:a new |and reset )?branch '(.+)'$|^\[(\S+) (?:\(root-commit\) )?[0-9a-f]{7,}\] /gm;
const QUIET_SWITCH = /^(?:switch(?: -q)?(?: -q?c)?|checkout(?: -q)? -q?[bB]) (\w[\w./-]*)(?: |$)/;
const PULL_REQUEST = /https:\/\/[\w.-]{1,200}\/[\w./-]{1,300}\/(?:pull|merge_requests)\/\d+/;

export const keepCommand = (command: string): string => keep(withoutHeredocs(command), 2000);

/** `git commit -q` prints nothing, so the subject comes from the command. */
function quietCommit(steps: Step[], output: string, exitCode: number | undefined): string | undefined {
  const words = steps.map(gitWords).findLast((git) => git?.[0] === "commit") ?? [];
  if (
    exitCode !== 0 ||
    words.includes("--dry-run") ||
    /nothing (?:added )?to commit|no changes added|^(?:fatal|error):/m.test(output)
  ) {
    return undefined;
  }
  const flag = words.findIndex((word) => /^(?:-[a-z]*m|--message)$/.test(word));
  const subject = flag < 0 ? undefined : words[flag + 1]?.trim().split("\n")[0];
  return subject?.includes("$(") ? undefined : subject;
}

function commitFacts(steps: Step[], output: string, exitCode: number | undefined): Fact[] {
  const git = steps.flatMap((step) => gitWords(step) ?? []);
  if (!steps.some((step) => COMMITS.test(gitWords(step)?.[0] ?? ""))) return [];
  const amends = git.includes("--amend") || undefined;
  const printed = [...output.matchAll(COMMIT_LINE)];
  if (printed.length > 0) {
    return printed.map(([, sha, subject = ""]) => ({
      kind: "commit",
      sha,
      subject: keep(subject, 300),
      amends,
    }));
  }
  const subject = quietCommit(steps, output, exitCode);
  return subject ? [{ kind: "commit", subject: keep(subject, 300), amends }] : [];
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
  const isHere = ({ dir, words }: Step): boolean => within(dir, "") === home && !words.includes("-C");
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

/** The plain ways to edit from a shell: `cat > file` and `sed -i`. */
function writtenBy({ words: [program = "", ...args], writes }: Step): string[] {
  if (/^(?:cat|echo|printf)$/.test(program)) return writes;
  if (program !== "sed" || !args.some((arg) => /^(?:-[Ern]*i|--in-place)/.test(arg))) return [];
  const operands = args.filter(
    (arg, index) => arg !== "" && !arg.startsWith("-") && args[index - 1] !== "-e",
  );
  return args.includes("-e") ? operands : operands.slice(1);
}

function editFacts(steps: Step[]): Fact[] {
  return steps.flatMap((step) =>
    writtenBy(step)
      .filter((path) => !/[$*?{`~\n]|^\/dev\/|\[redacted\]/.test(path))
      .map((path): Fact => ({ kind: "edit", path: within(step.dir, path), marks: [], byShell: true })),
  );
}

/** What a finished shell command says about the work. Of its output, only a failed check's few lines are kept. */
export function commandFacts(
  { command = "", dir = "" }: Pick<Call, "command" | "dir">,
  raw: string,
  exitCode: number | undefined,
  state: ReaderState,
): Fact[] {
  const steps = stepsOf(command, dir);
  const output = stripEscapes(raw);
  state.branch = branchAfter(steps, output, exitCode, state) ?? state.branch;
  const outcome = outcomeOf(steps, output, exitCode);
  const isFailedCheck = outcome === "failed" && steps.some(checkOf);
  const excerpt = isFailedCheck ? excerptOf(redact(output)) : undefined;
  // An edit that comes before a failing check has still been made.
  const edits = outcome === "failed" && !isFailedCheck ? [] : editFacts(steps);
  return [
    ...edits,
    { kind: "command", command, dir, outcome, exitCode, excerpt },
    ...commitFacts(steps, output, exitCode),
    ...pullRequestFacts(steps, output),
  ];
}
