// Files that an agent may not be shown. The `clients` package reads the rules, and features only ask.
import { type LorepinError, refusal } from "./errors.ts";
import { realPath } from "./files/paths.ts";
import { oneLine } from "./text.ts";

/** Why an agent may not be shown a file. */
export interface Exclusion {
  /** Ends a sentence that starts with the path, and names the rule and its file. */
  reason: string;
  /** The file that holds the rules could not be read, so everything that it might exclude is excluded. */
  isUnreadable?: true;
}

/**
 * Says why a path is excluded, or returns `undefined`. The path is absolute, or from the checkout's root with slashes,
 * and a folder's ends in a slash. Links are not followed, so check both the path that was named and its target.
 */
export type Exclusions = (path: string) => Exclusion | undefined;

/** The error that tells an agent that a path is excluded. */
export function exclusionError(path: string, { reason, isUnreadable }: Exclusion): LorepinError {
  const hint = isUnreadable
    ? "Ask the user to fix that file."
    : "Go on without it, or ask the user. Do not try another way to read it.";
  return refusal(`${oneLine(path)} ${reason}.`, hint);
}

/** Checks an absolute path, and the file that its links lead to. */
export const exclusionOfFile = (exclusions: Exclusions | undefined, file: string): Exclusion | undefined =>
  exclusions?.(file) ?? exclusions?.(realPath(file));

/** Refuses an absolute path that is excluded. `given` is what the caller named it. */
export function refuseIfExcluded(
  { exclusions }: { exclusions?: Exclusions },
  file: string,
  given = file,
): void {
  const exclusion = exclusionOfFile(exclusions, file);
  if (exclusion) throw exclusionError(given, exclusion);
}

/** A line that `goodbye` made from a source comment, which ends with the comment's tag and path. */
const COMMENT_LINE = /^.*( \((?:TODO|FIXME|HACK|XXX) in (.{1,1000})\))$/gm;
const WITHHELD = "[withheld]";

/**
 * Comments that were copied from a file before it was excluded remain in todos, events and session records. This returns
 * the same plain data without their text.
 */
export function withoutExcludedComments<T>(data: T, exclusions: Exclusions | undefined): T {
  if (!exclusions) return data;
  const visit = (value: unknown): unknown => {
    if (typeof value === "string")
      return value.replace(COMMENT_LINE, (line, ending, path) =>
        exclusions(path) ? WITHHELD + ending : line,
      );
    // A list may carry fields for its renderer, besides its items.
    if (Array.isArray(value)) return Object.assign([], visit({ ...value }));
    if (value?.constructor !== Object) return value;
    const given = value as Record<string, unknown>;
    const copy = Object.fromEntries(Object.entries(given).map(([key, it]) => [key, visit(it)]));
    // A record lists each comment with its path and tag, and a todo repeats the comment as its cause.
    if (given.tag && typeof given.path === "string" && exclusions(given.path)) copy.text = WITHHELD;
    if (given.cause && copy.text !== given.text) copy.cause = null;
    return copy;
  };
  return visit(data) as T;
}
