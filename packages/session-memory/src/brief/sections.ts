// What the brief says around the hand-off. The ranks are on the scale of session-memory's sections.

import { clientName } from "@lorepin/clients/internal";
import { line, type Project, type ProjectEvent, type Section } from "@lorepin/core-store";
import {
  ago,
  briefBranchName,
  clip,
  clipMiddle,
  escapeForBrief,
  growingLine,
  listWorktrees,
  localTime,
  quote,
  shortSha,
} from "@lorepin/core-store/internal";
import type { Commit } from "@lorepin/git-tracker";
import { MAX_COMMITS } from "@lorepin/git-tracker/internal";
import { condenseReport } from "../handoff/condense.ts";
import type { Handoff } from "../handoff/handoff.ts";
import { goalOf, isCorrection, isSubstantial } from "../handoff/requests.ts";
import { type Remarks, sayRequest, taskSection } from "../handoff/sections.ts";
import type { Descent } from "./lineage.ts";
import type { Since } from "./since.ts";
import type { Thread } from "./thread.ts";

const MAX_PATHS = 100;

export const fixed = (...texts: string[]): Section => ({ lines: texts.map((text) => line(0, text)) });

export const whoAndWhen = ({ client, endedAt }: Handoff): string =>
  endedAt === 0 ? clientName(client) : `${clientName(client)}, ${ago(endedAt)} (${localTime(endedAt)})`;

export function introduction({ main: { handoff, descent } }: Thread, branch: string | null): string {
  const [here, there, who] = [briefBranchName(branch), briefBranchName(handoff.branch), whoAndWhen(handoff)];
  if (handoff.branch === branch || handoff.branch === null) return `Last work on ${here}: ${who}.`;
  if (branch === null) return `HEAD is detached. Last work in this worktree, on ${there}: ${who}.`;
  const introductions: Record<Descent, string> = {
    own: `This is ${here}. The last conversation's work was on ${there}: ${who}.`,
    renamed: `Last work on ${here}, when it was still ${there}: ${who}.`,
    merged: `Last work that has reached ${here}, done on ${there} and merged since: ${who}.`,
    cut: `No work is recorded on ${here} yet. This is inherited from ${there}, which it was cut from: ${who}.`,
  };
  return introductions[descent];
}

/** Points to newer work without telling of it: it belongs to its own branch's brief. */
export function elsewhereSection({ location }: Project, handoff: Handoff | undefined): Section {
  if (!handoff) return { lines: [] };
  const root = listWorktrees(location).find(({ worktree }) => worktree === handoff.worktree)?.root;
  const where = briefBranchName(handoff.branch) + (root ? `, in the worktree ${escapeForBrief(root)}` : "");
  return { lines: [line(14, `The latest work begun in this folder is on ${where}.`)] };
}

export function remarksFrom(since: Since, descent: Descent): Remarks {
  const hasMoved = since.commits.length + since.changed.length + since.editsGone.length > 0;
  return {
    file: ({ path }) =>
      [
        since.undone.includes(path) && "undone in that conversation",
        since.uncommitted.includes(path) && "uncommitted",
      ].find(Boolean) || undefined,
    failure: () => (hasMoved ? "files have changed since" : undefined),
    commit({ subject }) {
      if (since.missing.includes(subject)) return "not found in this repository";
      const now = since.rewritten.find((it) => it.subject === subject)?.now;
      if (now) return `rewritten as ${shortSha(now)}`;
      return now === null ? (descent === "merged" ? "squashed" : "not on this branch now") : undefined;
    },
  };
}

function pathSection(heading: string, paths: string[], rank: number, count = paths.length): Section {
  const lines = paths
    .slice(0, MAX_PATHS)
    .map((path, index) => line(index < 6 ? rank : rank + 25 + index, clipMiddle(escapeForBrief(path), 200)));
  return { heading, inline: true, noun: "changed file", lines, omitted: count - lines.length };
}

export function commitSection(heading: string, commits: Commit[]): Section {
  const lines = commits.map(({ sha, subject, author }, index) =>
    line(
      index < 5 ? 15 : 34 + index,
      `${shortSha(sha)} ${quote(clip(subject, 120))} by ${clip(escapeForBrief(author), 40)}`,
    ),
  );
  return { heading, noun: "commit", lines };
}

export function sinceSections({ commits, otherFiles, otherFileCount, changed, editsGone }: Since): Section[] {
  const count = commits.length === MAX_COMMITS ? ` (${MAX_COMMITS} or more)` : "";
  return [
    pathSection("Edits that are not in the working tree now:", editsGone, 13),
    pathSection("Changed since, outside that conversation:", changed, 14),
    commitSection(`Commits since that work${count}, newest first:`, commits),
    pathSection(
      `Other files ${commits.length > 0 ? "those commits changed" : "that differ at HEAD since"}:`,
      otherFiles,
      27,
      otherFileCount,
    ),
  ];
}

/** A side conversation in a line or a few: what was asked, any rule that was set, and how it ended. */
function asideSection(heading: string, handoff: Handoff, rank: number, isTalk = false): Section {
  const goal = goalOf(handoff);
  const said = handoff.requests.filter(
    (request) => request === goal || isCorrection(request) || (isTalk && isSubstantial(request)),
  );
  const lines = said.map((request, index) =>
    growingLine(
      { [rank + index / 2 + (request === goal || isCorrection(request) ? 0 : 16)]: 170, 62: 600 },
      (size) => `The user: ${sayRequest(request, size)}`,
    ),
  );
  const report = handoff.reports.at(-1)?.text;
  if (report)
    lines.push(
      growingLine(
        { [rank + 14]: 240, 64: 900 },
        (size) => `The agent: ${quote(condenseReport(report, size))}`,
      ),
    );
  return { heading, noun: "message", lines };
}

export function asideSections({ earlier, later, main }: Thread): Section[] {
  const setsRules = ({ requests, openTasks }: Handoff): boolean =>
    openTasks.length > 0 || requests.some(isCorrection);
  const shown = later.filter((it, index) => index < 2 || setsRules(it)).slice(0, 5);
  return [
    { noun: "later conversation", lines: [], omitted: later.length - shown.length },
    ...shown.flatMap((it, index) => [
      asideSection(`Later, with no edits seen, in ${whoAndWhen(it)}:`, it, 25 + index * 3, true),
      taskSection("Tasks it left open:", it, 25 + index * 3),
    ]),
    ...earlier.flatMap((it, index) => [
      asideSection(`Earlier work, in ${whoAndWhen(it)}:`, it, 28 + index * 12),
      ...(main.handoff.hasTaskList ? [] : [taskSection("Tasks it left open:", it, 28 + index * 12)]),
    ]),
  ];
}

export function loggedSection(events: ProjectEvent[]): Section {
  const lines = events.map(({ type, message, at }, index) =>
    growingLine(
      { [24 + index * 4]: 200, 60: 2000 },
      (size) => `${escapeForBrief(type)}, ${ago(at)}: ${quote(clip(message, size))}`,
    ),
  );
  return { heading: "Logged lately:", noun: "event", lines };
}
