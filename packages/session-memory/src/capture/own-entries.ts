// A conversation that began in a parent folder may work in several repositories, and each stores only its own part.

import { dirname, isAbsolute } from "node:path";
import { identifyTranscript, type TranscriptEntry } from "@lorepin/clients";
import {
  checkOf,
  type EntryOf,
  parseShellSteps,
  resolveShellPath,
  shellPathWithin,
  stepFolder,
} from "@lorepin/clients/internal";
import type { Project } from "@lorepin/core-store";
import { ifReachable, isWithin, realPath } from "@lorepin/core-store/internal";
import { ifReadable, type SessionIdentity, SessionRegistry } from "../sessions/registry.ts";
import { checkoutOf } from "./checkout-of.ts";
import { changedPath } from "./parent-sessions.ts";

export const isAbove = (folder: string, root: string): boolean =>
  isAbsolute(folder) && isWithin(folder, root) && !isWithin(root, folder);

/** Whether a session began in a folder above its checkout. */
export function beganAbove({ store, location }: Project, { id, root }: SessionIdentity): boolean {
  const [main] = new SessionRegistry(store).files(id);
  const known: string | undefined = main?.cursor ? JSON.parse(main.cursor).state?.startedIn : undefined;
  const startedIn = known || (main && ifReadable(() => identifyTranscript(main.path))?.cwd);
  // A worktree may lie inside the main checkout, which is no parent folder.
  return (
    !!startedIn &&
    isAbove(realPath(startedIn), root) &&
    checkoutOf(startedIn)?.commonDir !== location.commonDir
  );
}

/** A command's one outcome may be that of a check in another repository, so it is unknown if it ran checks in both. */
function ownCommand(entry: EntryOf<"command">, isOwn: (path: string) => boolean): TranscriptEntry[] {
  const steps = parseShellSteps(entry.command, resolveShellPath(entry.dir, "")).filter(
    ({ words }) => words[0] !== "cd",
  );
  const checks = steps.flatMap((step) => checkOf(step)?.dir ?? []);
  const folders = checks.length > 0 ? checks : steps.map(stepFolder);
  if (!folders.some(isOwn)) return [];
  if (folders.every(isOwn)) return [entry];
  const unknown = { checkOutcomes: undefined, exitCode: undefined, excerpt: undefined, signature: undefined };
  return [{ ...entry, ...unknown, outcome: "unknown" }];
}

/** Where an agent keeps its plans, its memory and its temporary files. */
const SCRATCH = /(?:^|\/)(?:\.|(?:te?mp|scratch|plans?|var\/folders)\/)|(?:^|[/_-])plan(?:[_-][^/]*)?\.md$/i;

/** Whether an edit of a file that is in no repository is work of its own. What a shell writes there is mostly output. */
function isLooseWork(entry: TranscriptEntry, startedIn: string): boolean {
  if (entry.kind !== "edit" || entry.byShell) return false;
  const [start, path] = [resolveShellPath(startedIn, ""), resolveShellPath(entry.path, "")];
  return !SCRATCH.test(shellPathWithin(start, path) ?? path);
}

/**
 * Returns a function that drops the actions outside `roots`. A change elsewhere leaves an entry that says
 * only that, by which a hand-off knows whose turn it was.
 */
export function ownEntryFilter(
  roots: string[],
  startedIn: string,
): (entry: TranscriptEntry) => TranscriptEntry[] {
  const isOwn = (path: string): boolean =>
    roots.some((root) => shellPathWithin(root, resolveShellPath(path, "")) !== undefined);
  let wasOwnCommand = false;
  return (entry) => {
    const { at, n, branch, stampedAt, subagentFile } = entry;
    if (entry.kind === "command") {
      const own = ownCommand(entry, isOwn);
      wasOwnCommand = own.length > 0;
      return own;
    }
    // A pull request comes right after the command that opened it.
    if (entry.kind === "pull-request") return wasOwnCommand ? [entry] : [];
    if (entry.kind !== "edit" && entry.kind !== "commit") return [entry];
    const folder = entry.kind === "edit" ? dirname(entry.path) : entry.dir;
    if (isOwn(folder)) return [entry];
    const isInOther = changedPath(entry) && isAbsolute(folder) && ifReachable(() => checkoutOf(folder));
    return isInOther || isLooseWork(entry, startedIn)
      ? [{ kind: "other-repository", at, n, branch, stampedAt, subagentFile }]
      : [];
  };
}
