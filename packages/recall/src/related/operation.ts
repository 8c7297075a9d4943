import { type Context, defineOperation, explain, locate, usageError } from "@lorepin/core-store";
import { catchUp } from "@lorepin/core-store/internal";
import { callingSession } from "@lorepin/session-memory/internal";
import { withCodeMap } from "@lorepin/summarizer";
import * as z from "zod";
import { refreshCommitGraph } from "../why/commit-graph.ts";
import { indexInBackground, whileIndexing } from "./background.ts";
import { NOTHING_RELATED, type Related, relatedTo } from "./related.ts";
import { withWorkIndex } from "./work-index.ts";

/** Each index may take this long to catch up. What is left is done in the background. */
const INDEX_MS = 600;

/** Returns how many files are not indexed yet. */
function refreshCodeIndex({ project, env, warn }: Context, deadline: number): Promise<number> {
  return withCodeMap(project().location, { env, warn, deadline }, ({ refresh }) => refresh.pending);
}

export const relatedOperation = defineOperation({
  name: "related",
  summary: "Show what Lorepin would add to a prompt: earlier work, notes and files",
  effect: "read",
  input: z.object({
    prompt: z.string().default("").describe("What you would ask the agent; - reads it from standard input"),
    index: z
      .boolean()
      .default(false)
      .describe("Index all files and conversations first, however long that takes"),
  }),
  positional: ["prompt..."],
  async run(context, { prompt: given, index }): Promise<Related> {
    const prompt = given === "-" && !context.isToolCall ? await context.ui.piped() : given;
    if (!prompt.trim() && !index)
      throw usageError("related", "Give the prompt that you would send to an agent.");
    // In a folder that holds several projects, the context tool must still give their brief.
    if (context.isToolCall && !locate(context.cwd)) return NOTHING_RELATED;
    await catchUp(context, "conversations");
    const project = context.project();
    if (index)
      await whileIndexing(project, async () => {
        await withWorkIndex(project, { indexMs: Number.POSITIVE_INFINITY }, () => undefined);
        await refreshCodeIndex(context, Number.POSITIVE_INFINITY);
        await refreshCommitGraph(project);
      });
    if (!prompt.trim()) return NOTHING_RELATED;
    const pending = await refreshCodeIndex(context, Date.now() + INDEX_MS);
    const onError = (error: unknown): void =>
      context.warn(`Not all changes could be traced: ${explain(error)}`);
    const { related, isBehind } = await relatedTo(project, prompt, {
      session: callingSession(context),
      indexMs: INDEX_MS,
      onError,
    });
    if (pending > 0 || isBehind) {
      context.warn("The index is still being built, so this may miss something.");
      await indexInBackground(project, context, true);
    }
    return related;
  },
  render: ({ text }, { prompt }) =>
    text ||
    (prompt.trim() ? "Nothing in this project's memory bears on that." : "The indexes are up to date."),
});
