// Estimates which files a task will change, and which earlier work changed the same ones. Both estimates are logistic
// regressions, and docs/benchmarks.md says how they were fitted.
import { tally } from "@lorepin/core-store/internal";
import { roleOf, type TaskSignals } from "@lorepin/summarizer/internal";
import type { Work } from "./match.ts";

const FILE = {
  bias: -5.8,
  // From the code index and git's history
  text: 2,
  path: 0.7,
  definition: 0.5,
  similar: 1.5,
  docs: -0.7,
  // From the prompt
  named: 3.9,
  namedAgain: 0.4,
  othersNamed: -1.1,
  // From the conversations that edited the file
  coverage: 1.8,
  recency: 1.7,
  branch: 2,
};

const WORK = { bias: 0.3, sharedFile: 1.1, coverage: 1.1, branch: 1.5 };

/** Coverage is compared with the best of any work, or with this if none is as good. */
const GOOD_COVERAGE = 0.3;
/** A file that more than about this share of conversations edit, such as a changelog, links none of them. */
const HUB_SHARE = 0.2;
/** That share is taken as if there were this many more conversations, so that a young project has no such file. */
const UNSEEN_WORK = 6;
/** Files that are less likely than this are left out. */
const FLOOR = 0.01;

const logistic = (x: number): number => 1 / (1 + Math.exp(-x));
const logit = (p: number): number => Math.log((p + FLOOR) / (1 + FLOOR - p));

/** Work that edited files, with its signals from 0 to 1. */
export interface WeighedWork {
  work: Work;
  coverage: number;
  recency: number;
  /** It is on the branch that is checked out. That counts for less the more of all work is there. */
  branch: number;
}

export function weighWork(works: Work[], branch: string | null): WeighedWork[] {
  const edited = works.filter(({ files }) => files.length > 0);
  const best = edited.reduce((most, { coverage }) => Math.max(most, coverage), GOOD_COVERAGE);
  const elsewhere = edited.filter((it) => it.branch !== branch).length / edited.length;
  return edited.map((work, age) => ({
    work,
    coverage: (work.coverage / best) ** 2,
    recency: 1 / Math.sqrt(1 + age),
    branch: work.branch === branch ? elsewhere : 0,
  }));
}

/** For each file that a conversation edited, what those conversations add to its score. */
function scoresFromWork(weighed: WeighedWork[]): Map<string, number> {
  const edits = weighed.flatMap((it) => it.work.files.map((path) => ({ path, ...it })));
  return new Map(
    Array.from(
      Map.groupBy(edits, ({ path }) => path),
      ([path, own]) => {
        const best = (of: (it: WeighedWork) => number): number => Math.max(...own.map(of));
        return [
          path,
          FILE.coverage * best(({ coverage, work }) => coverage / work.files.length ** 0.25) +
            FILE.recency * best(({ recency }) => recency) +
            FILE.branch * best(({ branch }) => branch),
        ];
      },
    ),
  );
}

/** How likely the task is to change each file, the likeliest first. */
export function likelyFiles(
  { paths, indexOf, signals, mentions }: TaskSignals,
  weighed: WeighedWork[],
): Map<string, number> {
  const anyNamed = Math.min(
    1,
    [...mentions.values()].reduce((sum, count) => sum + count, 0),
  );
  const base = FILE.bias + FILE.othersNamed * anyNamed;
  const scores = new Float64Array(paths.length).fill(base);
  for (const [name, values] of Object.entries(signals)) {
    const weight = FILE[name as keyof typeof signals];
    for (let file = 0; file < paths.length; file++)
      (scores[file] as number) += weight * (values[file] as number);
  }
  for (const [file, count] of mentions)
    (scores[file] as number) +=
      (FILE.named - FILE.othersNamed * anyNamed) * Math.min(1, count) +
      FILE.namedAgain * Math.log(Math.max(1, count));
  // A file that a conversation has just made may be in neither git nor the index.
  const unlisted: [string, number][] = [];
  for (const [path, score] of scoresFromWork(weighed)) {
    const file = indexOf.get(path);
    if (file === undefined) unlisted.push([path, base + score]);
    else (scores[file] as number) += score;
  }
  const least = logit(FLOOR);
  const listed = paths.flatMap((path, file): [string, number][] =>
    (scores[file] as number) > least ? [[path, scores[file] as number]] : [],
  );
  return new Map(
    [...listed, ...unlisted]
      .map(([path, score]) => [path, logistic(score + (roleOf(path) === "docs" ? FILE.docs : 0))] as const)
      .sort((a, b) => b[1] - a[1]),
  );
}

/** How likely each work is to have edited a file that the task will change, the likeliest first. */
export function likelyWork(weighed: WeighedWork[], files: Map<string, number>): Map<Work, number> {
  const editors = tally(weighed.flatMap(({ work }) => work.files));
  const linkOf = (path: string): number => {
    const share = ((editors.get(path) ?? 1) - 1) / (weighed.length + UNSEEN_WORK);
    return (files.get(path) ?? 0) / (1 + (share / HUB_SHARE) ** 3);
  };
  const scored = weighed.map(({ work, coverage, branch }) => {
    const link = WORK.sharedFile * logit(Math.max(...work.files.map(linkOf)));
    return [work, logistic(WORK.bias + link + WORK.coverage * coverage + WORK.branch * branch)] as const;
  });
  return new Map(scored.sort((a, b) => b[1] - a[1]));
}
