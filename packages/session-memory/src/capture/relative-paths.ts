// Paths are stored from their worktree's root, so that they mean the same in every checkout and after a move.

import type { TranscriptEntry } from "@lorepin/clients";
import {
  isAbsoluteShellPath,
  parseShellSteps,
  resolveShellPath,
  shellPathWithin,
  stepFolder,
} from "@lorepin/clients/internal";
import type { Git, Location } from "@lorepin/core-store";
import { inDiskCase, memoize } from "@lorepin/core-store/internal";
import { branchTimeline } from "@lorepin/git-tracker/internal";
import type { SessionIdentity } from "../sessions/registry.ts";
import { ownEntryFilter } from "./own-entries.ts";

export interface WorktreeRoot {
  worktree: string;
  root: string;
  branch: string | null;
  /** Set for a conversation that began in a parent folder, whose transcript does not name this repository's branch. */
  branchAt?(at: number): string | null;
}

/** The folders in which agents create worktrees. A deleted worktree can only be recognized by this path. */
const NESTED_WORKTREE = /^\.(?:claude\/)?worktrees\/[^/]+(?:\/|$)/;
/** A first step that only changes the folder, in any shell, and that folder. No step after it may return from there. */
const LEADING_CD =
  /^(?:cd|Set-Location|Push-Location(?!.*Pop-Location\W+\w))(?: \/d| -(?:Literal)?Path)? ("[^"]+"|'[^']+'|[^\s"';&]+)(?: &&|;) /is;
const IN_CMD = /^cmd(?:\.exe)? \/c "([^"]*)"$/i;
const STALE_FOLDER = /^["']?(?:\/|[a-z]:[\\/]|\\\\|\.\.[\\/]|[^\s"']*worktrees[\\/])/i;

type WorktreePath = { path: string; elsewhere?: TranscriptEntry["elsewhere"] };

function toWorktreePath(path: string, roots: WorktreeRoot[], home: string): WorktreePath {
  for (const { root, worktree, branch } of roots) {
    const within = shellPathWithin(root, path);
    if (within === undefined) continue;
    const local = inDiskCase(root, within).replace(NESTED_WORKTREE, "") || ".";
    return worktree === home ? { path: local } : { path: local, elsewhere: { worktree, branch } };
  }
  return { path };
}

function localCommand(
  entry: Extract<TranscriptEntry, { kind: "command" }>,
  place: (path: string) => WorktreePath,
): TranscriptEntry {
  const steps = parseShellSteps(entry.command, resolveShellPath(entry.dir, ""));
  const last = steps.at(-1);
  const { elsewhere } = place(last ? stepFolder(last) : entry.dir);
  // Agents like to start with `cd` to a full path or into a worktree, which goes stale when that moves.
  const isFromOutside = isAbsoluteShellPath(place(resolveShellPath(entry.dir, "")).path);
  const script = entry.command.replace(IN_CMD, "$1");
  const [lead, folder = ""] = script.match(LEADING_CD) ?? [];
  const target = steps[1] && (isFromOutside || STALE_FOLDER.test(folder)) ? place(steps[1].dir).path : "/";
  if (lead && !isAbsoluteShellPath(target))
    return { ...entry, dir: target, command: script.slice(lead.length), elsewhere };
  return { ...entry, dir: place(resolveShellPath(entry.dir, "")).path, elsewhere };
}

/** The client's note of the branch is of whichever repository the agent was in, so the reflog's is used. */
function onRealBranch(entry: TranscriptEntry, home: string, worktrees: WorktreeRoot[]): TranscriptEntry {
  const branchIn = (name: string): string | null =>
    worktrees.find(({ worktree }) => worktree === name)?.branchAt?.(entry.at) ?? null;
  const { elsewhere } = entry;
  return {
    ...entry,
    // The reader knows whether a commit came before a switch in the same command.
    branch: entry.kind === "commit" ? entry.branch : branchIn(home),
    elsewhere: elsewhere && { ...elsewhere, branch: branchIn(elsewhere.worktree) },
  };
}

/** Gives each worktree its `branchAt`, which makes `localizer` keep only this repository's part of a conversation. */
export const withBranchTimelines = <Worktree extends Location>(
  git: Git,
  worktrees: Worktree[],
): Promise<Worktree[]> =>
  Promise.all(worktrees.map(async (it) => ({ ...it, branchAt: await branchTimeline(git, it) })));

/**
 * Returns a function that makes an entry's paths relative. `startedIn` is the root if the repository has moved since.
 */
export function localizer(
  session: SessionIdentity,
  worktrees: WorktreeRoot[],
  startedIn: string,
): (entry: TranscriptEntry) => TranscriptEntry[] {
  const home = (root: string): WorktreeRoot[] =>
    root ? [{ worktree: session.worktree, root, branch: null }] : [];
  const slashed = (it: WorktreeRoot): WorktreeRoot => ({ ...it, root: resolveShellPath(it.root, "") });
  // Longest first, so that a worktree nested in another one wins.
  const known = [...home(session.root), ...worktrees]
    .map(slashed)
    .sort((a, b) => b.root.length - a.root.length);
  const isFromParent = worktrees.some(({ branchAt }) => branchAt);
  const roots = [...known, ...home(isFromParent ? "" : startedIn).map(slashed)];
  // A conversation names the same few paths again and again, and each is looked up on the disk.
  const place = memoize((path) => toWorktreePath(path, roots, session.worktree));
  const localize = (entry: TranscriptEntry): TranscriptEntry[] => {
    if (entry.kind === "command") return [localCommand(entry, place)];
    if (entry.kind === "commit") {
      const { path: dir, elsewhere } = place(resolveShellPath(entry.dir, ""));
      return [{ ...entry, dir, elsewhere }];
    }
    if (entry.kind !== "edit") return [entry];
    const local = { ...entry, ...place(entry.path) };
    // What a shell writes outside the project is scratch.
    return entry.byShell && isAbsoluteShellPath(local.path) ? [] : [local];
  };
  if (!isFromParent) return localize;
  const ownEntries = ownEntryFilter(
    roots.map(({ root }) => root),
    startedIn,
  );
  return (entry) =>
    ownEntries(entry)
      .flatMap(localize)
      .map((it) => onRealBranch(it, session.worktree, worktrees));
}
