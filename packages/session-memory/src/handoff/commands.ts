// Adds what a shell command showed, or may have changed, to a hand-off.
import {
  type CheckCommand,
  checkOf,
  type EntryOf,
  filesChangedBy,
  gitWords,
  isHarmless,
  overlaps,
  parseShellSteps,
  resolveShellPath,
  type ShellStep,
  stepFolder,
  storedOutcomes,
} from "@lorepin/clients/internal";
import { afterChange, afterCommit, afterPass, afterRun, withRun } from "./failures.ts";
import type { CheckRun, Handoff } from "./handoff.ts";

/** What is remembered from one command to the next. */
export interface CheckState {
  /** The edits are stashed away, so a check now says nothing about them. */
  isStashed?: boolean;
}

const FIXES_FILES = /fix|write|fmt|format/;

/** A program given in the command, such as `python -c "print(1)"`, that names no way to change a file. */
const onlyPrints = ({ words }: ShellStep): boolean =>
  /^(?:python[\d.]* -c|node -[ep]) /.test(words.join(" ")) &&
  !/write|open|rm|remove|unlink|rename|system|exec|run/i.test(words.join());

const mayChangeResults = (step: ShellStep): boolean =>
  checkOf(step)
    ? !gitWords(step) && step.words.some((word) => FIXES_FILES.test(word))
    : !isHarmless(step) && !onlyPrints(step) && gitWords(step)?.[0] !== "stash";

const appliesPatch = (step: ShellStep): boolean =>
  (step.words[0] === "patch" || gitWords(step)?.[0] === "apply") &&
  !step.masked &&
  !step.words.some((word) => /^--(?:check|stat|numstat|summary|dry-run)$/.test(word));

/** The files and folders whose uncommitted changes a step throws away. */
function revertedBy(step: ShellStep): string[] {
  const [verb, ...args] = gitWords(step) ?? [];
  if (verb === "reset" && args.includes("--hard")) return ["."];
  const isPlain = args.every((arg) => !arg.startsWith("-") || arg === "--" || arg === "-q");
  return (verb === "checkout" || verb === "restore") && isPlain
    ? args.map((arg) => resolveShellPath(stepFolder(step), arg))
    : [];
}

/** A check whose failure the rest of its command line may have fixed, as when a test is broken on purpose. */
function isFollowedByChange(step: ShellStep, check: CheckCommand, steps: ShellStep[]): boolean {
  const later = step.masked ? steps.slice(steps.indexOf(step) + 1) : [];
  return later.some((it) => {
    const other = checkOf(it);
    return other
      ? overlaps(other, check) && mayChangeResults(it)
      : /^(?:cp|mv)$/.test(it.words[0] ?? "") || revertedBy(it).length > 0;
  });
}

/** Which of a command's checks ran on the work as it is now, and not with it stashed away or about to be changed. */
function checksIn(steps: ShellStep[], state: CheckState): { check: CheckCommand; counts: boolean }[] {
  return steps.flatMap((step) => {
    const [verb, action = "push"] = gitWords(step) ?? [];
    if (verb === "stash" && !/^(?:list|show|drop)$/.test(action))
      state.isStashed = !/^(?:pop|apply)$/.test(action);
    const check = checkOf(step);
    return check
      ? {
          check,
          counts: check.kind === "git" || !(state.isStashed || isFollowedByChange(step, check, steps)),
        }
      : [];
  });
}

function addChanges(handoff: Handoff, steps: ShellStep[], at: number): void {
  const changing = steps.filter(mayChangeResults);
  if (changing.length === 0) return;
  handoff.failures = afterChange(handoff.failures, at);
  // A command's commits are added before the command itself.
  if (handoff.committedAt === at) handoff.failures = afterCommit(handoff.failures, at);
  const reverted = changing.flatMap(revertedBy);
  for (const file of handoff.files)
    if (
      file.at > (handoff.committedAt ?? 0) &&
      reverted.some((it) => it === "." || `${file.path}/`.startsWith(`${it}/`))
    )
      file.isReverted = true;
  if (changing.some((step) => !gitWords(step) && !filesChangedBy(step).removed))
    for (const file of handoff.files) file.mayBeRewritten = true;
}

export function addCommand(handoff: Handoff, state: CheckState, entry: EntryOf<"command">): void {
  const { command, dir, exitCode, excerpt = "", at } = entry;
  const steps = parseShellSteps(command, dir);
  addChanges(handoff, steps, at);
  if (entry.outcome === "passed" && steps.some(appliesPatch))
    Object.assign(handoff, { hasPatch: true, workedAt: at });
  const found = checksIn(steps, state);
  if (found.length === 0) return;
  const outcomes = storedOutcomes(steps, entry);
  // If one of the suspects does not count, the failure may be its own.
  const isExcused = found.some(({ counts }, index) => !counts && outcomes[index] === "suspect");
  const runOf = (wanted: string): CheckRun | undefined => {
    const checks = found.flatMap(({ check, counts }, index) =>
      counts && outcomes[index] === wanted ? check : [],
    );
    return checks.length > 0 ? { command, at, checks } : undefined;
  };
  const [passed, unclear, failed, suspected] = ["passed", "unknown", "failed", "suspect"].map(runOf);
  for (const run of [unclear, failed, suspected]) if (run) handoff.failures = afterRun(handoff.failures, run);
  if (unclear) handoff.unclearRuns = withRun(handoff.unclearRuns ?? [], unclear);
  if (passed) {
    handoff.failures = afterPass(handoff.failures, passed);
    handoff.passes = withRun(handoff.passes, passed);
  }
  const groups = [
    ...(failed?.checks.map((check) => [check]) ?? []),
    ...(suspected && !isExcused ? [suspected.checks] : []),
  ];
  for (const checks of groups)
    handoff.failures = withRun(handoff.failures, { command, at, checks, exitCode, excerpt });
}
