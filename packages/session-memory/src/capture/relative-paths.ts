// Paths are stored from their worktree's root, so that they mean the same in every checkout and after a move.

import type { TranscriptEntry } from "@lorepin/clients";
import {
  isAbsoluteShellPath,
  parseShellSteps,
  resolveShellPath,
  stepFolder,
} from "@lorepin/clients/internal";
import { coversPath } from "@lorepin/core-store/internal";
import type { SessionIdentity } from "../sessions/registry.ts";

export interface WorktreeRoot {
  worktree: string;
  root: string;
  branch: string | null;
}

/** The folders in which agents create worktrees. A deleted worktree can only be recognized by this path. */
const NESTED_WORKTREE = /^\.(?:claude\/)?worktrees\/[^/]+(?:\/|$)/;
const LEADING_CD = /^cd ["']?(?:\/|[^\s"';&]*worktrees\/|\.\.\/)[^\s"';&]+["']? && /;

type WorktreePath = { path: string; elsewhere?: TranscriptEntry["elsewhere"] };

function toWorktreePath(path: string, roots: WorktreeRoot[], home: string): WorktreePath {
  const own = roots.find(({ root }) => coversPath(root, path));
  if (!own) return { path };
  const local = path.slice(own.root.length + 1).replace(NESTED_WORKTREE, "") || ".";
  const { worktree, branch } = own;
  return worktree === home ? { path: local } : { path: local, elsewhere: { worktree, branch } };
}

function localCommand(
  entry: Extract<TranscriptEntry, { kind: "command" }>,
  place: (path: string) => WorktreePath,
): TranscriptEntry {
  const steps = parseShellSteps(entry.command, resolveShellPath(entry.dir, ""));
  const last = steps.at(-1);
  const { elsewhere } = place(last ? stepFolder(last) : entry.dir);
  // Agents like to start with `cd` to a full path or into a worktree, which goes stale when that moves.
  const [lead] = entry.command.match(LEADING_CD) ?? [];
  const target = lead && steps[1] ? place(steps[1].dir).path : "/";
  if (lead && !isAbsoluteShellPath(target))
    return { ...entry, dir: target, command: entry.command.slice(lead.length), elsewhere };
  return { ...entry, dir: place(resolveShellPath(entry.dir, "")).path, elsewhere };
}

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
  const place = (path: string): WorktreePath =>
    toWorktreePath(path, [...known, ...home(startedIn).map(slashed)], session.worktree);
  return (entry) => {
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
}
