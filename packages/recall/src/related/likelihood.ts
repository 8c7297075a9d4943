// Estimates which files a task will change, and which earlier work changed the same ones. Both estimates are logistic
// regressions, and docs/benchmarks.md says how they were fitted.
import { tally } from "@lorepin/core-store/internal";
import type { TaskSignals } from "@lorepin/summarizer/internal";
import type { Work } from "./match.ts";

/** The weights for how likely the task is to change a file. */
export const FILE_WEIGHTS = {
  bias: -6,
  // From the code index and git's history
  text: 2.7,
  path: 1.2,
  definition: 0.7,
  similar: 2,
  // From the prompt
  named: 3.7,
  othersNamed: -1.4,
  // From the conversations that edited the file
  coverage: 1.5,
  recency: 1.2,
  branch: 1.3,
};

/** The weights for how likely earlier work is to share a file with the task. */
export const WORK_WEIGHTS = { bias: 0.4, sharedFile: 1.1, coverage: 0.7, branch: 0.9 };

/** Work counts if it is this likely to share a file with the task. */
const LIKELY = 0.65;
const ORDER_BY_COVERAGE = 3;
/** Coverage is compared with the best of any work, or with this if none is as good. */
const GOOD_COVERAGE = 0.3;
/** A file that more than about this share of conversations edit, such as a changelog, links none of them. */
const HUB_SHARE = 0.2;
/** That share is taken as if there were this many more conversations, so that a young project has no such file. */
const UNSEEN_WORK = 6;
/** The weights were fitted on projects of at least this many files. In a smaller one each file is likelier. */
const FITTED_FILES = 200;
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

/** How likely the task is to change a file, and how likely by the prompt's words alone, whatever was edited lately. */
export interface FileChance {
  chance: number;
  byWords: number;
}

/** Scores every listed file by the code and the prompt. `base` is the score of a file that nothing speaks for. */
function scoresFromCode(
  { paths, signals, mentions }: TaskSignals,
  weights: typeof FILE_WEIGHTS,
): { scores: Float64Array; base: number } {
  const anyNamed = Math.min(
    1,
    [...mentions.values()].reduce((sum, count) => sum + count, 0),
  );
  const base = weights.bias + weights.othersNamed * anyNamed;
  const scores = new Float64Array(paths.length).fill(base);
  for (const [name, values] of Object.entries(signals)) {
    const weight = weights[name as keyof typeof signals];
    for (let file = 0; file < paths.length; file++)
      (scores[file] as number) += weight * (values[file] as number);
  }
  for (const [file, share] of mentions)
    (scores[file] as number) += (weights.named - weights.othersNamed * anyNamed) * share;
  return { scores, base };
}

/**
 * The files that the task may change, the likeliest first. A file that a conversation has just made counts too. One that
 * no conversation has edited is left out unless it scores over `least`.
 */
export function likelyFiles(
  signals: TaskSignals,
  weighed: WeighedWork[],
  weights = FILE_WEIGHTS,
  least = logit(FLOOR),
): Map<string, FileChance> {
  const { scores, base } = scoresFromCode(signals, weights);
  const edits = weighed.flatMap((it) => it.work.files.map((path) => ({ path, by: it })));
  const editsOf = Map.groupBy(edits, ({ path }) => path);
  const fewFiles = Math.log(Math.max(1, FITTED_FILES / (signals.paths.length + 1))) / 2;
  const candidates = new Set([
    ...signals.paths.filter((_, file) => (scores[file] as number) > least),
    ...editsOf.keys(),
  ]);
  const chances = Array.from(candidates, (path): [string, FileChance] => {
    const best = (of: (it: WeighedWork) => number): number =>
      editsOf.get(path)?.reduce((most, { by }) => Math.max(most, of(by)), 0) ?? 0;
    const byWords =
      (scores[signals.indexOf.get(path) ?? -1] ?? base) +
      weights.coverage * best(({ coverage, work }) => coverage / work.files.length ** 0.25);
    const lately =
      weights.recency * best(({ recency }) => recency) + weights.branch * best(({ branch }) => branch);
    return [path, { chance: logistic(byWords + lately + fewFiles), byWords: logistic(byWords) }];
  });
  return new Map(chances.sort((a, b) => b[1].chance - a[1].chance));
}

/** Gives each piece of work the log odds that it edited a file which the task will change. */
export function scoreWork(
  weighed: WeighedWork[],
  files: Map<string, FileChance>,
  weights = WORK_WEIGHTS,
): (WeighedWork & { score: number })[] {
  const editors = tally(weighed.flatMap(({ work }) => work.files));
  const linkOf = (path: string): number => {
    const share = ((editors.get(path) ?? 1) - 1) / (weighed.length + UNSEEN_WORK);
    return (files.get(path)?.chance ?? 0) / (1 + (share / HUB_SHARE) ** 3);
  };
  return weighed.map((it) => {
    const link = weights.sharedFile * logit(Math.max(...it.work.files.map(linkOf)));
    return {
      ...it,
      score: weights.bias + link + weights.coverage * it.coverage + weights.branch * it.branch,
    };
  });
}

/**
 * The work that probably edited a file which the task will change. Many conversations may have, so those that also
 * talked about the task come first.
 */
export function likelyWork(weighed: WeighedWork[], files: Map<string, FileChance>): Work[] {
  return scoreWork(weighed, files)
    .filter(({ score }) => logistic(score) >= LIKELY)
    .map(({ work, score, coverage }) => ({ work, order: score + ORDER_BY_COVERAGE * coverage }))
    .sort((a, b) => b.order - a.order)
    .map(({ work }) => work);
}
