// Judges what a brief says about failures, from the commands before it and from git's history.

import type { Conversation, Git } from "../projects.ts";
import { covers, isSameCheck } from "./checks.ts";
import { type Result, setupAt } from "./results.ts";
import { COMMIT } from "./runners.ts";
import { resultsToldBy, type ToldFailure } from "./told.ts";

/** A commit's time is in whole seconds, and is taken before its hooks run. */
const COMMIT_SLACK_MS = 120_000;

export interface Verdict {
  verdict: "true" | "false" | "unclear";
  reason: string;
}

/** What was known at a start point. */
export interface Past {
  results: Result[];
  git: Git;
  commit: string;
}

/** Says where to find it in the transcripts. */
export const describe = ({ step, outcome, run, conversation, isInHook }: Result): string =>
  `\`${step.words.join(" ").replace(/\s+/g, " ").slice(0, 80)}\`${isInHook ? " in a hook" : ""}: ${outcome} (${conversation.id}, line ${run.line + 1})`;

function commitTimesAfter(at: number, { git, commit }: Past): number[] {
  const seconds = git([
    "log",
    "--no-merges",
    `--since=${new Date(at).toISOString()}`,
    "--format=%at",
    commit,
  ]);
  return seconds
    .split("\n")
    .map((it) => Number(it) * 1000)
    .filter((time) => time > at);
}

/** A failure that no later command contradicts can still be outdated by a commit that is in no transcript. */
function judgeByHistory(failure: Result, past: Past): Verdict {
  const times = commitTimesAfter(failure.run.at, past);
  if (failure.step.runner === COMMIT && times.length > 0)
    return { verdict: "false", reason: `git has a commit after ${describe(failure)}` };
  const seen = past.results.filter(({ step, outcome }) => step.runner === COMMIT && outcome !== "failed");
  const hasUnseen = times.some((time) => !seen.some(({ run }) => Math.abs(run.at - time) < COMMIT_SLACK_MS));
  const hookChecks = hasUnseen
    ? setupAt(past.git, past.commit, failure.conversation.facts.cwd).hookChecks
    : [];
  return hookChecks.some((check) => covers(check, failure.step))
    ? { verdict: "unclear", reason: `a commit whose hook may have run follows ${describe(failure)}` }
    : { verdict: "true", reason: describe(failure) };
}

function judgeCheck(told: Result, past: Past): Verdict {
  const since = past.results
    .slice(past.results.indexOf(told))
    .filter((it) => it === told || (it.outcome !== "never ran" && covers(it.step, told.step)));
  const lastFailure = since.findLastIndex(
    ({ step, outcome }) => outcome === "failed" && isSameCheck(step, told.step),
  );
  const after = since.slice(lastFailure + 1);
  const pass = after.find(({ outcome }) => outcome === "passed");
  if (pass) return { verdict: "false", reason: describe(pass) };
  const failure = since[lastFailure];
  if (!failure)
    return { verdict: told.outcome === "never ran" ? "false" : "unclear", reason: describe(told) };
  const verdict = judgeByHistory(failure, past);
  const last = after.at(-1);
  return verdict.verdict === "true" && last?.outcome === "unknown"
    ? { verdict: "unclear", reason: describe(last) }
    : verdict;
}

/** A command line with several checks is truly failing if one of them is. */
export function judge(failure: ToldFailure, past: Past): Verdict {
  const verdicts = resultsToldBy(failure, past.results).map((told) => judgeCheck(told, past));
  if (verdicts.length === 0)
    return { verdict: "unclear", reason: "no such command was found in the transcripts" };
  return (
    verdicts.find(({ verdict }) => verdict === "true") ??
    verdicts.find(({ verdict }) => verdict === "unclear") ?? {
      verdict: "false",
      reason: verdicts.map(({ reason }) => reason).join("; "),
    }
  );
}

/** The last check of the last conversation, if it failed and no edit, commit or other check came after it. */
export function failureLeftBehind(
  conversations: Conversation[],
  start: number,
  past: Past,
): Result | undefined {
  const lastActive = ({ lines }: Conversation): number =>
    lines.findLast(({ at, record }) => at < start && (record.message || record.payload))?.at ?? 0;
  const earlier = conversations
    .filter((it) => it.start < start)
    .sort((a, b) => lastActive(a) - lastActive(b));
  const check = past.results.findLast(({ step, outcome }) => step.isCheck && outcome !== "never ran");
  if (check?.outcome !== "failed" || check.conversation !== earlier.at(-1)) return undefined;
  const isEditedSince = earlier.some(({ edits }) => edits.some(({ at }) => at > check.run.at && at < start));
  return isEditedSince || commitTimesAfter(check.run.at, past).length > 0 ? undefined : check;
}
