// The brief in a folder that holds several repositories: a short part for each, the most recent work first.

import { statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { fitSections, type Location, PRIORITY, type Project } from "@lorepin/core-store";
import { clip, escapeForBrief } from "@lorepin/core-store/internal";
import { isWork, lastWorkTime } from "../handoff/handoff.ts";
import { textSection } from "../handoff/sections.ts";
import { type BriefOptions, briefSections, FULL_BUDGET, renderBrief } from "./brief.ts";
import { branchThread } from "./thread.ts";

/** A smaller part could not say what the work was. */
const MIN_PART = 600;
const MAX_PART = 1500;
const MAX_NAMES = 300;
const MORE = "For more on one, run `lorepin -C <folder> brief`. Other commands take -C too.";

export interface ParentBriefOptions {
  /** A real path, and the checkouts in it where Lorepin is set up. */
  folder: string;
  checkouts: Location[];
  budget: number;
  /** Opens a checkout's project, and reads its new work. Returning `undefined` leaves it with only its name. */
  open(checkout: Location): Promise<{ project: Project; options: Omit<BriefOptions, "budget"> } | undefined>;
  /** Receives a project's error, which must not hide the other projects. */
  onError(checkout: Location, error: unknown): undefined;
}

type Opened = NonNullable<Awaited<ReturnType<ParentBriefOptions["open"]>>>;
type Candidate = Opened & { workedAt: number; key: string; isOwn: boolean };

/** A guess from file dates at which projects matter most, for a hook that has no time to open all. */
function lastUsed({ gitDir, storeFile }: Location): number {
  const files = [join(gitDir, "index"), join(gitDir, "HEAD"), storeFile];
  return Math.max(...files.map((file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0));
}

async function candidateOf(opened: Opened): Promise<Candidate> {
  const { project } = opened;
  const branch = await project.branch();
  const handoff = branchThread(project, branch)?.main.handoff;
  const key = JSON.stringify([project.location.commonDir, handoff?.sessionId, handoff?.branch]);
  const workedAt = handoff && isWork(handoff) ? lastWorkTime(handoff) : Number(Boolean(handoff));
  return { ...opened, workedAt, key, isOwn: handoff?.branch === branch };
}

/** Worktrees of one project may inherit the same work, which is told once, where it was done. */
const mostRecentFirst = (candidates: Candidate[]): Candidate[] =>
  candidates
    .toSorted((a, b) => b.workedAt - a.workedAt || Number(b.isOwn) - Number(a.isOwn))
    .filter(({ key }, index, all) => all.findIndex((it) => it.key === key) === index);

async function compose(candidates: Candidate[], options: ParentBriefOptions): Promise<string> {
  const { folder, checkouts, budget, onError } = options;
  const nameOf = ({ root }: Location): string => `${relative(folder, root).replaceAll(sep, "/")}/`;
  const names = (all: Location[]): string => clip(escapeForBrief(all.map(nameOf).join(", ")), MAX_NAMES);
  const othersLine = (all: Location[]): string | false =>
    all.length > 0 && `Also set up here: ${names(all)}.`;
  const frame = (parts: string[], others: Location[]): string =>
    renderBrief(
      [textSection(PRIORITY.required, ...parts, othersLine(others), MORE)],
      Number.MAX_SAFE_INTEGER,
      "",
    );
  let room = budget - frame([], checkouts).length - 1;
  const shown = candidates.slice(0, Math.max(1, Math.floor(room / MIN_PART)));
  const parts = new Map<Location, string>();
  for (const [index, { project, options: own }] of shown.entries()) {
    const { location } = project;
    const heading = `## ${escapeForBrief(nameOf(location))}\n`;
    const most = shown.length > 1 && budget < FULL_BUDGET ? MAX_PART : room;
    const size = Math.min(most, Math.floor(room / (shown.length - index))) - heading.length - 1;
    // Open work is listed once: in its own worktree's part, or else in the first part of its repository.
    const siblings = shown
      .map((it) => it.project.location)
      .filter((it) => it.commonDir === location.commonDir);
    const listsWorktree = (name: string): boolean =>
      (siblings.find((it) => it.worktree === name) ?? siblings[0]) === location;
    const built = briefSections(project, { ...own, budget, pathPrefix: nameOf(location), listsWorktree });
    const sections = (await built.catch((error) => onError(location, error)))?.sections ?? [];
    const text = fitSections(sections, size, "");
    if (text) parts.set(location, heading + text);
    if (text) room -= heading.length + text.length + 1;
  }
  // A resumed conversation with no news is told nothing.
  if (parts.size === 0 && candidates.length === checkouts.length) return "";
  const told = [...parts.keys()].map(({ root }) => root);
  return frame(
    [...parts.values()],
    checkouts.filter(({ root }) => !told.includes(root)),
  );
}

/** Builds what a conversation that starts in a parent folder is told. It closes the projects that `open` returns. */
export async function buildParentBrief(options: ParentBriefOptions): Promise<string> {
  const { checkouts, open, onError } = options;
  const projects: Project[] = [];
  const candidates: Candidate[] = [];
  try {
    for (const checkout of checkouts.toSorted((a, b) => lastUsed(b) - lastUsed(a))) {
      try {
        const opened = await open(checkout);
        if (opened) projects.push(opened.project);
        if (opened) candidates.push(await candidateOf(opened));
      } catch (error) {
        onError(checkout, error);
      }
    }
    return await compose(mostRecentFirst(candidates), options);
  } finally {
    for (const { store } of projects) store.close();
  }
}
