// Finds the files that changed since they were indexed. Every search runs this, so it compares stats, not contents.
import type { Git } from "@lorepin/core-store";
import { isTeamFile, listFiles, readWorktreeFile } from "@lorepin/core-store/internal";
import type { IndexDatabase } from "./database.ts";
import { differences } from "./differences.ts";
import { FIXED_STAMPS, fileStates, NO_STAMP, type StaleFile, skipped } from "./file-state.ts";

/** Facts from the last check of every file, which a check of only the changed files reuses. */
export interface ChangeHints {
  marksGenerated: boolean;
  /** These have other names, and a write through one of those sends no event. */
  hardLinked: Set<string>;
  ignored: Set<string>;
}

export interface FileChanges {
  changed: StaleFile[];
  removed: string[];
  hints: ChangeHints;
  /** Whether every file was looked at. */
  isFull: boolean;
}

/** The only paths that can have changed: in the working tree, or in the index by another process. */
interface ChangedPaths {
  touched: string[];
  foreign: string[];
  hints: ChangeHints;
}

function marksGenerated(root: string, path: string): boolean {
  const file = path.endsWith(".gitattributes") && readWorktreeFile(root, path, 1_000_000);
  return file && "text" in file && file.text.includes("linguist-generated");
}

async function markedGenerated(git: Git, paths: string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  const output = await git(["check-attr", "-z", "--stdin", "linguist-generated"], {
    input: paths.join("\0"),
  });
  const answers = output.matchAll(/([^\0]*)\0[^\0]*\0([^\0]*)\0/g);
  return new Set(
    Array.from(answers).flatMap(([, path = "", value]) => (value === "set" || value === "true" ? path : [])),
  );
}

/** A file that the index knows or git lists. `now` is its state, and `stored` its stamp in the index. */
interface Candidate {
  path: string;
  stored: number | undefined;
  now: StaleFile | undefined;
}

function compare(
  files: Candidate[],
  isListed: (path: string) => boolean,
  generated: Set<string>,
): Pick<FileChanges, "changed" | "removed"> {
  const changes = { changed: [] as StaleFile[], removed: [] as string[] };
  for (const { path, stored, now } of files) {
    if (now && isListed(path)) {
      const state = generated.has(path) ? skipped(path, "generated") : now;
      if (state.stamp === NO_STAMP || state.stamp !== stored) changes.changed.push(state);
    } else if (stored !== undefined) changes.removed.push(path);
  }
  return changes;
}

async function amongAll(root: string, git: Git, db: IndexDatabase): Promise<FileChanges> {
  const hardLinked = new Set<string>();
  const stateOf = fileStates(root, hardLinked);
  const files = new Map<string, Candidate>();
  // Only the files that differ are kept, since holding an object for each of the others takes as long as their stats.
  const statKnown = async (): Promise<string[]> => {
    const [paths, stamps] = db.stamps();
    paths.forEach((path, index) => {
      const now = stateOf(path);
      const stored = stamps[index];
      if (stored === NO_STAMP || now?.stamp !== stored) files.set(path, { path, stored, now });
    });
    return paths;
  };
  // Stat the known files while git lists the working tree.
  const [listed, known] = await Promise.all([listFiles(git), statKnown()]);
  const [added, unlisted] = differences(listed, known);
  const isMarking = listed.some((path) => marksGenerated(root, path));
  const generated = await markedGenerated(git, isMarking ? listed : []);
  for (const path of [...added, ...unlisted, ...generated])
    if (!files.has(path) && !isTeamFile(path))
      files.set(path, {
        path,
        stored: added.has(path) ? undefined : db.file(path)?.stamp,
        now: stateOf(path),
      });
  const hints = { marksGenerated: isMarking, hardLinked, ignored: new Set<string>() };
  return { ...compare([...files.values()], (path) => !unlisted.has(path), generated), hints, isFull: true };
}

/** No rule of git's has changed, so git is only asked about new paths, and about those that another process saved. */
async function amongFew(root: string, git: Git, db: IndexDatabase, only: ChangedPaths): Promise<FileChanges> {
  const { touched, foreign, hints } = only;
  const stateOf = fileStates(root, hints.hardLinked);
  const files = [...new Set([...touched, ...foreign, ...hints.hardLinked])]
    .filter((path) => !isTeamFile(path))
    .map((path) => ({ path, stored: db.file(path)?.stamp, now: stateOf(path) }));
  const isUnsure = ({ path, stored, now }: Candidate): boolean =>
    now !== undefined &&
    (foreign.includes(path) ||
      (stored === undefined && !hints.ignored.has(path)) ||
      now.reason === "repository");
  const asked = files.filter(isUnsure).map(({ path }) => path);
  const listed = new Set(asked.length > 0 ? await listFiles(git, asked) : []);
  const isListed = (path: string): boolean =>
    asked.includes(path) ? listed.has(path) : !hints.ignored.has(path);
  // A rule such as `out/` ignores a folder, and not a file that takes its place.
  for (const { path, now } of files)
    if (now && now.reason !== "repository" && !isListed(path)) hints.ignored.add(path);
  const generated = await markedGenerated(
    git,
    hints.marksGenerated ? asked.filter((it) => listed.has(it)) : [],
  );
  for (const { path, stored } of files)
    if (stored === FIXED_STAMPS.generated && !asked.includes(path)) generated.add(path);
  return { ...compare(files, isListed, generated), hints, isFull: false };
}

export const findChangedFiles = (
  root: string,
  git: Git,
  db: IndexDatabase,
  only?: ChangedPaths,
): Promise<FileChanges> => (only ? amongFew(root, git, db, only) : amongAll(root, git, db));
