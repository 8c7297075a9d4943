// Notices when the team's notes have changed. Hooks run this, so the files are only read when one has.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Project } from "@lorepin/core-store";
import { fileStamp, ifExists, TEAM_FOLDER } from "@lorepin/core-store/internal";
import type { WorktreeCode } from "../state/code.ts";
import type { TeamFile } from "./import.ts";

/** With more files than this, a hook only checks the folder's time, which git and most editors update. */
const MAX_FILES_IN_HOOK = 100;
/** The `file` of the row that holds the folder's own stamp. */
const FOLDER = "";

const isNote = ({ file }: TeamFile): boolean =>
  /\.md$/i.test(file) && !/\/(?:\.|readme\.md$)/i.test(file.slice(TEAM_FOLDER.length));

/** Node's own recursive listing asks for the stats of every file, which takes several times as long. */
const pathsBelow = (root: string, folder: string): string[] =>
  (ifExists(() => readdirSync(join(root, folder), { withFileTypes: true })) ?? []).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    return entry.isFile() ? path : [path, ...pathsBelow(root, path)];
  });

async function teamFiles(code: WorktreeCode): Promise<TeamFile[]> {
  const onDisk = pathsBelow(code.root, TEAM_FOLDER)
    .sort()
    .map((file) => ({ file, stamp: fileStamp(`${code.root}/${file}`) }));
  const leftOut = (await code.leftOutAt(TEAM_FOLDER)).map(({ path, object }) => ({
    file: path,
    stamp: object,
    object,
  }));
  return [...onDisk, ...leftOut].filter(isNote);
}

/** Brings the store's copy of this worktree's team notes up to date. */
export async function syncTeamNotes(
  project: Project,
  code: WorktreeCode,
  isQuick = Boolean(code.timeLimit),
): Promise<void> {
  const { store, location } = project;
  const sql = "SELECT file, stamp FROM team_files WHERE worktree = ? ORDER BY file LIMIT ?";
  const rows = store.all<TeamFile>(sql, location.worktree, isQuick ? MAX_FILES_IN_HOOK : -1);
  const ownStamp = fileStamp(join(location.root, TEAM_FOLDER));
  const isLeftOut = ownStamp === "" && code.isSparse();
  const folderStamp = isLeftOut ? fileStamp(join(location.gitDir, "index")) : ownStamp;
  const known = new Map(rows.map(({ file, stamp }) => [file, stamp]));
  if (isQuick && rows.length === MAX_FILES_IN_HOOK)
    return known.get(FOLDER) === folderStamp ? undefined : syncTeamNotes(project, code, false);

  const isFolderKnown = (known.get(FOLDER) ?? "") === folderStamp;
  if (isLeftOut && isFolderKnown) return;
  known.delete(FOLDER);
  const files = await teamFiles(code);
  const changed = files.filter(({ file, stamp }) => known.get(file) !== stamp);
  for (const { file } of files) known.delete(file);
  const removed = [...known.keys()];
  if (changed.length + removed.length > 0)
    await (await import("./import.ts")).importTeamFiles(project, code, { changed, removed });
  const insert = "INSERT OR REPLACE INTO team_files VALUES (?, ?, ?, NULL, NULL)";
  if (!isFolderKnown) store.run(insert, location.worktree, FOLDER, folderStamp);
}

/** For each file that is not a note, a sentence that says why. */
export function teamProblems({ store, location }: Project): string[] {
  const sql = "SELECT problem FROM team_files WHERE worktree = ? AND problem NOTNULL ORDER BY file";
  return store.all<{ problem: string }>(sql, location.worktree).map(({ problem }) => problem);
}
