import { type Context, defineOperation, requireLocation, usageError } from "@lorepin/core-store";
import { type EmbeddingCollection, nearestIn } from "@lorepin/semantic-index";
import * as z from "zod";
import { type CodeMap, withCodeMap } from "../code-map.ts";
import { renderCodeHits } from "../search/render.ts";
import { searchCode } from "../search/search.ts";
import { codeCorpus, scoreMeaning } from "../search/semantic.ts";
import { fromSummaries, targetOf, withMap } from "./context.ts";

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

export const search = defineOperation({
  name: "search",
  summary: "Find the files for a question, an identifier, a stack trace or a bug report",
  effect: "read",
  input: z.object({
    query: z.string().max(MAX_QUERY).describe("What to find; - reads it from standard input"),
    path: z.string().optional().describe("Only in this folder or file"),
    limit: z.int().min(1).max(200).default(10).describe("How many files"),
    tokens: z.int().min(50).max(100_000).default(1000).describe("About how long the answer may be"),
  }),
  positional: ["query..."],
  async run(context, { query: typed, path, limit }) {
    const query = typed === "-" ? await context.ui.piped() : typed;
    if (query.trim() === "") throw usageError("search", "The query is empty.");
    if (query.length > MAX_QUERY) throw usageError("search", "The query is over 200,000 characters.");
    const target = path ? await targetOf(context, path) : undefined;
    const within = target && ("folder" in target ? target.folder : target.source.path);
    const nearest = nearestIn(context, "code");
    return withMap(context, async (map) => {
      const nearness = nearest && (await scoreMeaning(map, query, nearest));
      return searchCode(map, query, { limit, within, nearness, summaries: summaryTexts(context, map) });
    });
  },
  render: (hits, { tokens }) =>
    hits.length > 0 ? renderCodeHits(hits, tokens) : "No file matches. Try other words, or fewer.",
});

export const codeCollection: EmbeddingCollection = {
  name: "code",
  withCorpus: ({ cwd, env, warn }, work) =>
    withCodeMap(requireLocation(cwd), { env, warn }, (map) => work(codeCorpus(map))),
};
