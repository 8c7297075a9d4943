import { defineOperation, usageError } from "@lorepin/core-store";
import { oneLine } from "@lorepin/core-store/internal";
import * as z from "zod";
import { MAX_SUMMARY, Summaries } from "../summaries/store.ts";
import { targetOf } from "./context.ts";

export const summarize = defineOperation({
  name: "summarize",
  summary: "Save a summary of a file, which outline and search use until the file changes",
  effect: "write",
  input: z.object({
    file: z.string().min(1).describe("The file"),
    text: z.string().max(MAX_SUMMARY).describe('What it is for; "" removes the summary'),
  }),
  positional: ["file", "text..."],
  async run(context, { file, text }) {
    const author = context.isToolCall ? "an agent" : "the user";
    const summaries = new Summaries(context.project().store);
    const target = await targetOf(context, file);
    if ("folder" in target) throw usageError("summarize", `${oneLine(file)} is a folder.`);
    const { source } = target;
    if (text.trim() === "" && !summaries.remove(source.hash))
      context.nothingToDo?.(`${oneLine(source.path)} has no summary.`);
    return {
      path: source.path,
      summary: text.trim() ? summaries.save(source, { author, text, points: [] }) : null,
    };
  },
  render: ({ path, summary }) =>
    summary
      ? `Kept the summary of ${oneLine(path)}, until the file changes.`
      : `${oneLine(path)} has no summary now.`,
});
