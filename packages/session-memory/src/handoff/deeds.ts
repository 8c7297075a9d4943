// What an edit, a commit or a command adds to a hand-off in the making.

import type { EntryOf } from "@lorepin/clients/internal";
import {
  type CheckCommand,
  checkOf,
  failedChecks,
  gitWords,
  isAbsoluteShellPath,
  parseShellSteps,
} from "@lorepin/clients/internal";
import { settle, withRun, withUnclearRun } from "./failures.ts";
import type { Draft } from "./fold.ts";
import { addCommit, addFile } from "./lists.ts";

function checksIn(draft: Draft, { command, dir }: EntryOf<"command">): CheckCommand[] {
  return parseShellSteps(command, dir).flatMap((step) => {
    const [verb, action = "push"] = gitWords(step) ?? [];
    if (verb === "stash" && !/^(?:list|show|drop)$/.test(action) && !step.words.includes("--"))
      draft.isStashed = !/^(?:pop|apply)$/.test(action);
    const check = checkOf(step);
    return check && (!draft.isStashed || check.kind === "git") ? [check] : [];
  });
}

function addCommand(draft: Draft, entry: EntryOf<"command">): void {
  const { handoff } = draft;
  const { command, outcome, exitCode, excerpt = "", at } = entry;
  const checks = checksIn(draft, entry);
  if (outcome === "unknown") handoff.failures = withUnclearRun(handoff.failures, { command, at, checks });
  if (outcome === "unknown" || checks.length === 0) return;
  const failed = outcome === "failed" ? failedChecks(checks, excerpt) : [];
  // What ran before the step that failed has passed.
  const passed = failed[0] ? checks.slice(0, checks.indexOf(failed[0])) : checks;
  if (passed.length > 0) {
    handoff.failures = settle(handoff.failures, { command, at, checks: passed });
    handoff.passes = withRun(handoff.passes, { command, at, checks: passed });
  }
  if (failed.length > 0)
    handoff.failures = withRun(handoff.failures, { command, at, checks: failed, exitCode, excerpt });
}

function addChange(draft: Draft, entry: EntryOf<"edit" | "commit">): void {
  const { handoff, turn } = draft;
  if (entry.kind === "edit") {
    // `rm` of a file that the conversation never wrote is mostly tidying, such as of a build's output.
    if (entry.deleted && entry.byShell && !handoff.files.some(({ path }) => path === entry.path)) return;
    addFile(handoff, { ...entry, isLoose: entry.created || entry.byShell });
  } else {
    if (entry.amends) handoff.commits.pop();
    const { subject, sha, dir } = entry;
    addCommit(handoff, { subject, sha, repository: isAbsoluteShellPath(dir) ? dir : undefined });
  }
  const request = handoff.requests.at(-1);
  if (request) request.worked = true;
  Object.assign(handoff, { workedAt: entry.at, worktree: entry.elsewhere?.worktree });
  turn.worked = true;
  draft.isStashed = false;
}

export function addAction(draft: Draft, entry: EntryOf<"edit" | "command" | "commit">): void {
  draft.handoff.actedAt = entry.at;
  draft.turn.midWork ||= !entry.bySubagent;
  if (entry.kind === "command") addCommand(draft, entry);
  else addChange(draft, entry);
}
