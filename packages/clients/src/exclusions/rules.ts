// What all clients' exclusions share: gitignore patterns, and files of rules that may be missing or broken.
import { readFileSync, statSync } from "node:fs";
import type { Env } from "@lorepin/core-store";
import {
  type Exclusion,
  ifExists,
  oneLine,
  slashedPath,
  systemOfPath,
  toLorepinError,
} from "@lorepin/core-store/internal";
import parsers from "./parsers.cjs";

/** Checks one path, in the form that `toMatchPath` gives. */
export type Matcher = (path: string) => Exclusion | undefined;

/** Reads one client's rules on which files its agent may not see. */
export interface ExclusionSource {
  id: string;
  /** The folders whose settings the calling client has loaded, if its environment shows them. */
  startFolders?(env: Env): string[];
  /** The rules that are stored in a folder, for a client that is started there. */
  inFolder(folder: string, env: Env): Matcher[];
  /** The rules from elsewhere that hold for a client started in `folder`. `root` is the checkout's. */
  inherited?(folder: string, env: Env, root: string): Matcher[];
}

/** An absolute path with slashes and none at its end. `C:\Users` becomes `/C/Users`, as in Claude Code's rules. */
export function toMatchPath(file: string): string {
  const path = slashedPath(file);
  return (systemOfPath(path) === "win32" ? path.replace(/^(\w):/, "/$1") : path)
    .normalize()
    .replace(/\/$/, "");
}

export interface Pattern {
  pattern: string;
  reason: string;
}

/** Matches gitignore patterns below a folder. Like the clients, it ignores case. */
export function matchBelow(folder: string, patterns: Pattern[]): Matcher[] {
  if (patterns.length === 0) return [];
  const prefix = `${toMatchPath(folder)}/`;
  const lowerPrefix = prefix.toLowerCase();
  const rules = parsers().ignore({ allowRelativePaths: true });
  for (const { pattern, reason } of patterns) rules.add({ pattern: pattern.normalize(), mark: reason });
  const match: Matcher = (path) => {
    if (path.length <= prefix.length || path.slice(0, prefix.length).toLowerCase() !== lowerPrefix)
      return undefined;
    const { ignored, rule } = rules.test(path.slice(prefix.length));
    return ignored ? { reason: rule?.mark ?? "is excluded" } : undefined;
  };
  return [match];
}

/** Runs `read`. If that fails, nobody can tell what the file excludes, so it excludes everything. */
export function excludeAllOnError(file: string, read: () => Matcher[]): Matcher[] {
  try {
    return read();
  } catch (error) {
    const problem = toLorepinError(error).message.replace(/\.$/, "");
    const cause = problem.includes(file) ? problem : `${file}: ${problem}`;
    const reason = `is held back, because the rules on what agents may read could not be loaded: ${oneLine(cause)}`;
    return [() => ({ reason, isUnreadable: true })];
  }
}

/** A file whose bytes do not match `sign` has no rule, and is not parsed. */
export const readRules = (file: string, sign: RegExp, parse: (text: string) => Matcher[]): Matcher[] =>
  excludeAllOnError(file, () => {
    // Sandboxes mount /dev/null over settings files that do not exist.
    const isFile = ifExists(() => statSync(file, { throwIfNoEntry: false }))?.isFile();
    return isFile && sign.test(readFileSync(file, "latin1")) ? parse(parsers().readDocument(file)) : [];
  });
