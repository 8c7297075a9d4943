// Search's two tables: the one that ranks files, and the one that ranks the functions in them.
import { join } from "node:path";
import { type CodeMap, locate, withCodeMap } from "@lorepin/summarizer";
import {
  fileScorer,
  lookUpName,
  parseCodeQuery,
  rankFiles,
  rankPassages,
  SEARCH_WEIGHTS,
} from "@lorepin/summarizer/internal";
import { type Folder, Sandbox } from "@lorepin/testkit";
import { corpusRepos } from "../code/code-map.ts";
import { readJsonLines } from "../code/corpora.ts";
import { clonesIn, earlierCheckout } from "../code/functions.ts";
import type { FunctionPlace, FunctionTask } from "../code/functions-changed.ts";
import { printFit } from "./cross-validation.ts";
import { bestScores, type Example, type Group, type Model } from "./model.ts";
import { chosen } from "./only.ts";

type FileSignal = keyof typeof SEARCH_WEIGHTS.files;
type MatchSignal = keyof typeof SEARCH_WEIGHTS.matches;
type Query = ReturnType<typeof parseCodeQuery>;

/** With a limit, search keeps weak files too. This one is the most that leaves its shortlist at the usual size. */
const FILES = 18;

export const FILE_RANKING: Model<FileSignal> = {
  title: "Files: SIGNALS in packages/summarizer/src/search/weights.ts",
  present: SEARCH_WEIGHTS.files,
  kind: "ranking",
};

const FUNCTION_RANKING: Model<MatchSignal> = {
  title: "Functions: MATCH_SIGNALS in packages/summarizer/src/search/weights.ts",
  present: SEARCH_WEIGHTS.matches,
  kind: "ranking",
};

/** Leaves out the queries that search answers by looking a name up, since no weight has a say in those. */
function searchGroup<Name extends string>(
  repo: Folder,
  tasks: { text: string; exampleOf(map: CodeMap, query: Query): Example<Name> }[],
): Group<Name> {
  const location = locate(repo.path);
  if (!location) throw new Error(`${repo.path} is not a git repository.`);
  const examplesIn = (map: CodeMap): Example<Name>[] =>
    tasks.flatMap(({ text, exampleOf }) => {
      const query = parseCodeQuery(text);
      return lookUpName(map, query, {}) ? [] : exampleOf(map, query);
    });
  return (work) => withCodeMap(location, { env: repo.env }, (map) => work(examplesIn(map)));
}

export function fileGroup(repo: Folder, queries: { query: string; gold: string[] }[]): Group<FileSignal> {
  const tasks = queries.map(({ query: text, gold }) => ({
    text,
    exampleOf: (map: CodeMap, query: Query): Example<FileSignal> => ({
      right: new Set(gold),
      scorer(weights) {
        const { files } = rankFiles(map, query, { limit: FILES }, { ...SEARCH_WEIGHTS, files: weights });
        return (nearby) => {
          const score = fileScorer({ ...SEARCH_WEIGHTS, files: nearby });
          return new Map(files.map((file) => [file.path, score(file)]));
        };
      },
    }),
  }));
  return searchGroup(repo, tasks);
}

function functionExample(map: CodeMap, query: Query, { functions }: FunctionTask): Example<MatchSignal> {
  const nameOf = ({ path, name }: FunctionPlace): string => `${path}#${name}`;
  // A passage inside a changed function counts as that function.
  const idOf = (path: string, line = 0): string => {
    const around = functions.find((it) => it.path === path && it.start <= line && line <= it.end);
    return around ? nameOf(around) : `${path}:${line}`;
  };
  return {
    right: new Set(functions.map(nameOf)),
    scorer(weights) {
      const { files } = rankFiles(map, query, {}, { ...SEARCH_WEIGHTS, matches: weights });
      return (nearby) =>
        bestScores(
          rankPassages(files, query, { ...SEARCH_WEIGHTS, matches: nearby }).map(
            ({ file, passage, score }) => [
              idOf(file.path, passage.symbol?.start ?? passage.lines[0]?.number),
              score,
            ],
          ),
        );
    },
  };
}

export async function fitSearch(data: string, only?: string): Promise<void> {
  using box = new Sandbox();
  const queries = readJsonLines<{ corpus: string; query: string; gold: string[] }>(
    join(data, "queries.jsonl"),
  );
  const repos = corpusRepos(box, data);
  const groups = chosen([...repos.keys()], only).map((name) =>
    fileGroup(
      repos.get(name) as Folder,
      queries.filter(({ corpus }) => corpus === name),
    ),
  );
  await printFit(FILE_RANKING, groups);
}

export async function fitFunctions(data: string, only?: string): Promise<void> {
  using box = new Sandbox();
  const groups = await Array.fromAsync(chosen(clonesIn(data), only), async (name) => {
    const { repo, tasks } = await earlierCheckout(box, data, name);
    return searchGroup(
      repo,
      tasks.map((task) => ({
        text: task.subject,
        exampleOf: (map, query) => functionExample(map, query, task),
      })),
    );
  });
  await printFit(FUNCTION_RANKING, groups);
}
