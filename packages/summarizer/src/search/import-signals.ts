// Scores a file by the matching files that import it. A report tends to use the words of a caller or a test, and not of the faulty code.
import type { CodeMap } from "../code-map.ts";
import { languageOf } from "../languages/registry.ts";
import { maxOf } from "./scores.ts";
import { bestFirst, type RankedFile } from "./weights.ts";

const MAX_IMPORTERS = 8;

/** For each path, how well the files that import it match. A file that imports much says less about each import. */
function importScores(
  map: CodeMap,
  importers: RankedFile[],
  score: (file: RankedFile) => number,
): Map<string, number> {
  const scores = new Map<string, number>();
  for (const importer of bestFirst(importers, score).slice(0, MAX_IMPORTERS)) {
    const { file, path } = importer;
    const imports = map.db.outline(map.files[file]?.content ?? 0)?.imports ?? [];
    const paths = new Set(imports.flatMap((it) => map.importPaths.filesOf(it, path, languageOf(path))));
    for (const imported of paths)
      scores.set(imported, (scores.get(imported) ?? 0) + score(importer) / Math.sqrt(1 + paths.size));
  }
  return scores;
}

/** `tests` are the tests that match, most of which are not among `files`. */
export function addImportSignals(
  map: CodeMap,
  files: RankedFile[],
  tests: RankedFile[],
  totalScore: (file: RankedFile) => number,
): void {
  const best = maxOf(files, totalScore);
  const byImports = {
    imported: importScores(map, files, (file) => (totalScore(file) / best || 0) ** 4),
    tested: importScores(map, tests, ({ signals: { text = 0, names = 0 } }) => (text + names / 2) ** 2),
  };
  for (const name of ["imported", "tested"] as const) {
    const scoreOf = ({ path }: RankedFile): number => byImports[name].get(path) ?? 0;
    const scale = maxOf(files, scoreOf);
    for (const file of files) file.signals[name] = scoreOf(file) / scale || 0;
  }
}
