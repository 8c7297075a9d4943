import { call, composeTool, lazy, toolField } from "@lorepin/core-store";
import { withoutEmpty } from "@lorepin/core-store/internal";
import { sessionMemory } from "@lorepin/session-memory";
import * as z from "zod";

const { text } = toolField;
const operation = lazy(() => import("./recall.ts"))("recallOperation");

/** The `recall` tool for agents. */
export const recallTool = composeTool({
  name: "recall",
  description:
    "Search past conversations, notes, todos and commits. Call it before you decide or debug something that may have come up before.",
  alwaysLoad: true,
  effect: "read",
  input: z.object({
    query: text(),
    kind: text("Such as note, message or commit"),
    branch: text(),
    file: text(),
    since: text("A date, or 7d for a week ago"),
    until: text(),
    around: text(),
    limit: z.number().optional(),
    conversation: text(),
    page: z.number().optional(),
  }),
  route: ({ conversation, page, ...values }) => [
    conversation?.trim()
      ? call(sessionMemory.operations["conversations show"], { id: conversation, page: page || undefined })
      : call(operation, withoutEmpty(values)),
  ],
});
