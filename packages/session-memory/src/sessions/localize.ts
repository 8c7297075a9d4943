// Paths are stored from their worktree's root, so that they mean the same in every checkout and after a move.

import type { TranscriptEntry } from "@lorepin/clients";
import {
  isAbsoluteShellPath,
  parseShellSteps,
  resolveShellPath,
  stepFolder,
} from "@lorepin/clients/internal";
import { coversPath } from "@lorepin/core-store/internal";
import type { Session } from "./registry.ts";

export interface Worktree {
  worktree: string;
  root: string;
  branch: string | null;
}

/** Where agents make their worktrees. One that is gone by now can only be told by that. */
const NESTED_WORKTREE = /^\.(?:claude\/)?worktrees\/[^/]+(?:\/|$)/;
const LEADING_CD = /^cd ["']?(?:\/|[^\s"';&]*worktrees\/|\.\.\/)[^\s"';&]+["']? && /;

type Place = { path: string; elsewhere?: TranscriptEntry["elsewhere"] };

function placeOf(path: string, roots: Worktree[], home: string): Place {
  const own = roots.find(({ root }) => coversPath(root, path));
  if (!own) return { path };
  const local = path.slice(own.root.length + 1).replace(NESTED_WORKTREE, "") || ".";
  const { worktree, branch } = own;
  return worktree === home ? { path: local } : { path: local, elsewhere: { worktree, branch } };
}

function localCommand(
  entry: Extract<TranscriptEntry, { kind: "command" }>,
  place: (path: string) => Place,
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

/** `startedIn` stands in for the root in a conversation from before the repository was moved. */
export function localizer(
  session: Session,
  worktrees: Worktree[],
  startedIn: string,
): (entry: TranscriptEntry) => TranscriptEntry[] {
  const home = (root: string): Worktree[] =>
    root ? [{ worktree: session.worktree, root, branch: null }] : [];
  const slashed = (it: Worktree): Worktree => ({ ...it, root: resolveShellPath(it.root, "") });
  // Longest first, so that a worktree nested in another one wins.
  const known = [...home(session.root), ...worktrees]
    .map(slashed)
    .sort((a, b) => b.root.length - a.root.length);
  const place = (path: string): Place =>
    placeOf(path, [...known, ...home(startedIn).map(slashed)], session.worktree);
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
