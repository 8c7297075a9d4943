import { existsSync } from "node:fs";
import { resolve } from "node:path";
import {
  type CodeReader,
  type Context,
  explain,
  LorepinError,
  oneLine,
  type PlaceFinder,
  type Project,
  realPath,
  worktreePath,
} from "@lorepin/core-store";
import { type Notebook, openNotebook } from "../notes/notebook.ts";

/** What the operations on notes need from outside this package. */
export interface NoteWiring {
  reader: CodeReader;
  finder(context: Context): Promise<PlaceFinder>;
  /** The conversation that is asking, if one is. */
  session(context: Context): string | undefined;
  /** The operations are an agent's tools. */
  isAgent: boolean;
}

export function notebookOf({ warn }: Context, project: Project, reader: CodeReader): Promise<Notebook> {
  let hasWarned = false;
  const onFault = (error: unknown): void => {
    if (!hasWarned) warn(`Not all changes could be traced: ${explain(error)}`);
    hasWarned = true;
  };
  return openNotebook(project, { reader, onFault });
}

/** A path to filter by, from the root. The file need not exist any more. */
export function filterPath({ cwd }: Context, { location: { root } }: Project, given: string): string {
  const candidates = given.includes("\0") ? [] : [resolve(cwd, given), resolve(root, given)];
  const file = candidates.find(existsSync) ?? candidates[1];
  const path = file && worktreePath(root, realPath(file));
  if (path) return path;
  throw new LorepinError("USAGE", `${oneLine(given)} is not a file or a folder inside this worktree.`, {
    hint: `Name one below ${root}.`,
  });
}
