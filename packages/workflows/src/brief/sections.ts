// What the brief says around the hand-off. The ranks are on the scale of session-memory's sections.
import { clientName } from "@lorepin/clients";
import { ago, clip, clipMiddle, line, localTime, type ProjectEvent, type Section } from "@lorepin/core-store";
import { type Commit, MAX_COMMITS } from "@lorepin/git-tracker";
import {
  condenseReport,
  goalOf,
  growing,
  type Handoff,
  inert,
  isCorrection,
  quote,
  type Remarks,
  sayRequest,
  taskSection,
} from "@lorepin/session-memory";
import type { Since } from "./since.ts";
import type { Thread } from "./thread.ts";

const MAX_PATHS = 100;

export const fixed = (...texts: string[]): Section => ({ lines: texts.map((text) => line(0, text)) });

export const branchName = (branch: string | null): string =>
  branch === null ? "a detached HEAD" : `branch ${clip(inert(branch), 100)}`;

export const whoAndWhen = ({ client, endedAt }: Handoff): string =>
  endedAt === 0
    ? clientName(client)
    : `${clientName(client)}, ${ago(endedAt, Date.now())} (${localTime(endedAt)})`;

export function introduction({ main: { handoff }, renamed }: Thread, branch: string | null): string {
  const [here, there, who] = [branchName(branch), branchName(handoff.branch), whoAndWhen(handoff)];
  if (handoff.branch === branch || handoff.branch === null) return `Last work on ${here}: ${who}.`;
  if (branch === null) return `HEAD is detached. Last work in this worktree, on ${there}: ${who}.`;
  if (renamed) return `Last work on ${here}, when it was still ${there}: ${who}.`;
  return `No work is recorded on ${here} yet. This is inherited from ${there}, which it was cut from: ${who}.`;
}

export function remarksFrom(since: Since): Remarks {
  const hasMoved = since.commits.length + since.changed.length + since.editsGone.length > 0;
  return {
    file: ({ path }) => (since.uncommitted.includes(path) ? "uncommitted" : undefined),
    failure: () => (hasMoved ? "files have changed since" : undefined),
    commit({ sha = "" }) {
      const now = since.rewritten[sha];
      return now === undefined
        ? undefined
        : now === null
          ? "not on this branch now"
          : `rewritten as ${now.slice(0, 7)}`;
    },
  };
}

function pathSection(heading: string, paths: string[], rank: number, count = paths.length): Section {
  const lines = paths
    .slice(0, MAX_PATHS)
    .map((path, index) => line(index < 6 ? rank : rank + 25 + index, clipMiddle(inert(path), 200)));
  return { heading, inline: true, noun: "changed file", lines, omitted: count - lines.length };
}

export function commitSection(heading: string, commits: Commit[]): Section {
  const lines = commits.map(({ sha, subject, author }, index) =>
    line(
      index < 5 ? 15 : 34 + index,
      `${sha.slice(0, 7)} ${quote(clip(subject, 120))} by ${clip(inert(author), 40)}`,
    ),
  );
  return { heading, noun: "commit", lines };
}

export function sinceSections({ commits, otherFiles, otherFileCount, changed, editsGone }: Since): Section[] {
  const count = commits.length === MAX_COMMITS ? ` (${MAX_COMMITS} or more)` : "";
  return [
    pathSection("Those edits are not in the working tree now:", editsGone, 13),
    pathSection("Changed since, outside that conversation:", changed, 14),
    commitSection(`Commits since${count}, outside that conversation, newest first:`, commits),
    ...(commits.length > 0
      ? [pathSection("Other files those commits changed:", otherFiles, 27, otherFileCount)]
      : []),
  ];
}

/** A side conversation in a line or a few: what was asked, any rule that was set, and how it ended. */
function asideSection(heading: string, handoff: Handoff, rank: number): Section {
  const goal = goalOf(handoff);
  const said = handoff.requests.filter((request) => request === goal || isCorrection(request));
  const lines = said.map((request, index) =>
    growing({ [rank + index / 2]: 170, 62: 600 }, (size) => `The user: ${sayRequest(request, size)}`),
  );
  const report = handoff.reports.at(-1)?.text;
  if (report)
    lines.push(
      growing({ [rank + 14]: 240, 64: 900 }, (size) => `The agent: ${quote(condenseReport(report, size))}`),
    );
  return { heading, noun: "message", lines };
}

export function asideSections({ earlier, later, main }: Thread): Section[] {
  return [
    ...later.flatMap((it, index) =>
      asideSection(`Later, with no edits, in ${whoAndWhen(it)}:`, it, 25 + index * 10),
    ),
    ...earlier.flatMap((it, index) => [
      asideSection(`Earlier work, in ${whoAndWhen(it)}:`, it, 28 + index * 12),
      ...(main.handoff.hasTaskList ? [] : [taskSection("Tasks it left open:", it, 28 + index * 12)]),
    ]),
  ];
}

export function loggedSection(events: ProjectEvent[]): Section {
  const lines = events.map(({ type, message, at }, index) =>
    growing(
      { [24 + index * 4]: 200, 60: 2000 },
      (size) => `${inert(type)}, ${ago(Date.parse(at), Date.now())}: ${quote(clip(message, size))}`,
    ),
  );
  return { heading: "Logged lately:", noun: "event", lines };
}
