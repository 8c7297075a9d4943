// Scores files for a task while the user waits for their agent. It takes the index as it stands, and reads no file.
import { join } from "node:path";
import type { Project } from "@lorepin/core-store";
import { fileStamp, isTeamFile, withCache } from "@lorepin/core-store/internal";
import type { IndexedFile } from "../code-map.ts";
import { followRenames, type IndexedCommit } from "../history/commits.ts";
import { storedCommits } from "../history/log.ts";
import { IndexDatabase } from "../indexing/database.ts";
import { differences } from "../indexing/differences.ts";
import { isSecretByName } from "../indexing/secrets.ts";
import { CODE_INDEX } from "../indexing/tables.ts";
import { type FileFinder, fileFinder, namedFiles } from "./file-mentions.ts";
import { historySignals } from "./history-signals.ts";
import { pathSignal } from "./path-signal.ts";
import { parseCodeQuery } from "./query.ts";
import { placesOf, type Scores, sum, topWeights } from "./scores.ts";
import { textSignals } from "./text-signals.ts";

/** Each term and name costs a query, and more of them did not find more files. */
const MAX_TERMS = 24;
const MAX_NAMES = 12;

/** What the code says about a task. Each signal has a value for each of `paths`, from 0 to 1. */
export interface TaskSignals {
  paths: string[];
  /** The place of each path in `paths`. */
  indexOf: Map<string, number>;
  signals: Record<"text" | "path" | "definition" | "similar", Scores>;
  /** How surely the task names a file, by its place. */
  mentions: Map<number, number>;
}

interface FileList extends Pick<TaskSignals, "paths" | "indexOf"> {
  stamp: string;
  /** The files that the index has. They come first in `paths`, in the same order. */
  files: IndexedFile[];
  commits: IndexedCommit[];
  find: FileFinder;
}

/** A server answers many prompts, and most of them come with the same files. */
let lastList: FileList | undefined;

/** Git adds the files that the index has not seen yet, which are all of them before it is built. */
async function fileList({ location, git }: Project, db: IndexDatabase): Promise<FileList> {
  const stamp = [location.root, fileStamp(join(location.gitDir, "index")), db.stamp()].join();
  if (lastList?.stamp === stamp) return lastList;
  const listing = git(["ls-files", "-z"]);
  const [rows, commits] = await Promise.all([db.files(), followRenames(storedCommits(db)), listing]);
  const files = rows.filter((row): row is IndexedFile => row.content !== null);
  const [unmatched] = differences(
    (await listing).split("\0"),
    rows.map(({ path }) => path),
  );
  // A file in conflict is listed once for each side, so the index may have it after all.
  const unseen = [...unmatched].filter(
    (path) => path && !isTeamFile(path) && !db.file(path) && !isSecretByName(path),
  );
  const paths = [...files.map(({ path }) => path), ...unseen];
  const indexOf = placesOf(paths);
  lastList = { stamp, files, commits, paths, indexOf, find: fileFinder(paths) };
  return lastList;
}

/** Scales by the best score, or by `floor` if that is higher, so that the best of weak matches is not a strong one. */
function scaled(scores: Scores, floor: number, length: number): Scores {
  const best = scores.reduce((a, b) => Math.max(a, b), floor);
  const result = new Float64Array(length);
  if (best > 0) result.set(scores.map((score) => score / best));
  return result;
}

function signalsOf(db: IndexDatabase, list: FileList, task: string): TaskSignals {
  const { files, paths, indexOf, commits, find } = list;
  const whole = parseCodeQuery(task);
  const query = {
    ...whole,
    terms: topWeights(whole.terms, MAX_TERMS),
    names: topWeights(whole.names, MAX_NAMES),
  };
  const { text, definition, termWeights } = textSignals({ db, files }, query);
  const size = sum(query.terms.values());
  const path = scaled(pathSignal(paths, query, termWeights), size / 2, paths.length);
  const signals = {
    // A file that the index has not seen is assumed to be about what its path says.
    text: scaled(text, size / 8, paths.length).map((score, file) =>
      file < files.length ? score : (path[file] as number),
    ),
    path,
    definition: scaled(definition, 1, paths.length),
    similar: historySignals(indexOf, commits, query).similar.map((it) => it / (it + 0.1)),
  };
  return { paths, indexOf, signals, mentions: namedFiles(find, task) };
}

/** The result may hold files that are gone or that the client excludes, so check those that you show. */
export const taskSignals = (project: Project, task: string): Promise<TaskSignals> =>
  withCache(project.location, CODE_INDEX, {
    async work(store) {
      const db = new IndexDatabase(store, project.location.worktree);
      return signalsOf(db, await fileList(project, db), task);
    },
  });
