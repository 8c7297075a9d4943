import { call, composeTool, defineOperation } from "@lorepin/core-store";
import { notebookOf } from "@lorepin/notes/internal";
import { openPlace } from "@lorepin/summarizer/internal";
import * as z from "zod";
import { explainPlace } from "./explain.ts";
import { renderWhy } from "./render.ts";

export const whyOperation = defineOperation({
  name: "why",
  summary: "Show the conversations and commits behind some lines of code",
  effect: "read",
  catchUp: "conversations",
  input: z.object({
    place: z.string().min(1).describe("file, file:12-40 or file#symbol"),
    limit: z.int().min(1).max(1000).default(5).describe("The most commits, conversations and notes to show"),
  }),
  positional: ["place"],
  async run(context, { place, limit }) {
    const opened = await openPlace(context, place);
    return explainPlace(await notebookOf(context), opened, limit);
  },
  render: (result, _input, style, { isToolCall }) => renderWhy(result, style, isToolCall),
});

export const whyTool = composeTool({
  name: "why",
  description: "Show the commits and requests behind some lines. Call it before you change odd code.",
  effect: "read",
  input: z.object({
    place: z.string().describe("Such as a.ts:4-9"),
    limit: z.number().optional(),
  }),
  route: ({ place, limit }) => [call(async () => whyOperation, { place, limit })],
});
