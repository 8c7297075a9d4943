import { type Context, defineOperation, requireLocation, usageError } from "@lorepin/core-store";
import { type EmbeddingCollection, nearestIn } from "@lorepin/semantic-index";
import * as z from "zod";
import { type CodeMap, withCodeMap } from "../code-map.ts";
import type { CodeHit, CodeSearchOptions, SearchAnswer } from "../search/hits.ts";
import { lookUpName, withSimilarNames } from "../search/name-search.ts";
import { describeUses } from "../search/name-uses.ts";
import { type CodeQuery, parseCodeQuery } from "../search/query.ts";
import { renderAnswer } from "../search/render.ts";
import { codeCorpus, scoreMeaning } from "../search/semantic.ts";
import { fromSummaries, optionName, targetOf, warnOfOtherRepositories, withMap } from "./context.ts";

const MAX_QUERY = 200_000;

function summaryTexts(context: Context, map: CodeMap): Map<string, string> {
  const all = fromSummaries(context, (summaries) => summaries.all());
  if (!all?.size) return new Map();
  return new Map(
    [...map.db.hashes()].flatMap(([path, hash]) => {
      const summary = all.get(hash);
      return summary ? [[path, [summary.text, ...summary.points].join("\n")] as const] : [];
    }),
  );
}

async function rankByWords(
  context: Context,
  map: CodeMap,
  query: CodeQuery,
  options: CodeSearchOptions,
): Promise<SearchAnswer> {
  // A search for a name does not load the ranking.
  const { searchByWords } = await import("../search/word-search.ts");
  const nearest = nearestIn(context, "code");
  const nearness = nearest && (await scoreMeaning(map, query.text, nearest));
  const answer = searchByWords(map, query, { ...options, nearness, summaries: summaryTexts(context, map) });
  return withSimilarNames(map, query, answer);
}

/** `--json` prints the list alone. The text also says what was left out. */
type Hits = CodeHit[] & { answer: SearchAnswer };

export const search = defineOperation({
  name: "search",
  summary: "Find the code for a question, a name, a stack trace or a bug report",
  effect: "read",
  input: z.object({
    query: z.string().max(MAX_QUERY).describe("What to find; - reads it from standard input"),
    path: z.string().optional().describe("Only in this folder or file"),
    limit: z
      .int()
      .min(1)
      .max(200)
      .optional()
      .describe("Show this many matches, even weak ones; with --json, this many files"),
    tokens: z.int().min(50).max(100_000).default(1000).describe("About how long the answer may be"),
  }),
  positional: ["query..."],
  async run(context, { query: typed, path, limit }): Promise<Hits> {
    const query = typed === "-" ? await context.ui.piped() : typed;
    if (query.trim() === "") throw usageError("search", "The query is empty.");
    if (query.length > MAX_QUERY) throw usageError("search", "The query is over 200,000 characters.");
    const target = path ? await targetOf(context, path) : undefined;
    const within = target && ("folder" in target ? target.folder : target.source.path);
    const parsed = parseCodeQuery(query);
    const answer = await withMap(context, async (map) => {
      warnOfOtherRepositories(context, map, within);
      const found = lookUpName(map, parsed, { limit, within });
      if (found?.kind === "definitions")
        return { ...found, uses: await describeUses(map, found.name, within) };
      return found ?? rankByWords(context, map, parsed, { limit, within });
    });
    return Object.assign([...answer.hits], { answer });
  },
  render: ({ answer }, input, _style, caller) =>
    renderAnswer(answer, {
      ...input,
      option: (name) => optionName(caller, name),
    }),
});

export const codeCollection: EmbeddingCollection = {
  name: "code",
  withCorpus: ({ cwd, env, warn }, work) =>
    withCodeMap(requireLocation(cwd), { env, warn }, (map) => work(codeCorpus(map))),
};
