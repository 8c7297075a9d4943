import { relative } from "node:path";
import { type ErrorCode, LorepinError } from "../errors.ts";
import { oneLine } from "../text.ts";
import { bareRepositoryAt, isInitialized, type Location } from "./locate.ts";
import { checkoutsIn, type SearchLimits } from "./parent-folder.ts";

const MAX_NAMED = 8;

/**
 * Returns the error for a command that needs one repository, in a real path that holds some. It names them, and says
 * how to run `command` in one. Returns `undefined` for any other folder.
 */
export function parentFolderError(
  folder: string,
  { code, command, limits }: { code: ErrorCode; command: string; limits?: SearchLimits },
): LorepinError | undefined {
  const isBare = bareRepositoryAt(folder) !== undefined;
  // The example is of one where the command has something to do.
  const suits = (it: Location): number => Number(isInitialized(it) !== (command === "init"));
  const names = checkoutsIn(folder, limits)
    .sort((a, b) => suits(b) - suits(a))
    .map(({ root }) => oneLine(relative(folder, root)));
  const [first] = names;
  if (first === undefined) {
    const hint = `Add one with \`git worktree add <folder> <branch>\`, and run \`lorepin ${command}\` there.`;
    return isBare
      ? new LorepinError(code, `${folder} is a bare clone with no worktree.`, { hint })
      : undefined;
  }
  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : "";
  const kind = isBare
    ? "is a bare clone, with these worktrees"
    : "is not in a git repository, but holds these";
  const example = `lorepin -C ${/^[\w./-]+$/.test(first) ? first : JSON.stringify(first)} ${command}`;
  return new LorepinError(code, `${folder} ${kind}: ${names.slice(0, MAX_NAMED).join(", ")}${more}.`, {
    hint: `Name one with -C, as in \`${example}\`.`,
  });
}
