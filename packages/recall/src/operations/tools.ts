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
    "Search notes, past conversations, todos and commits. Call it before deciding or debugging what may have come up before.",
  alwaysLoad: true,
  effect: "read",
  input: z.object({
    query: text(),
    kind: text("note, message, commit, todo…"),
    branch: text(),
    file: text(),
    since: text("2026-12-28 or 7d"),
    until: text(),
    around: text("A hit's id, to read more"),
    limit: z.number().optional(),
    conversation: text("Its id, to read it"),
    page: z.number().optional(),
  }),
  route: ({ conversation, page, ...values }) => [
    conversation?.trim()
      ? call(sessionMemory.operations["conversations show"], { id: conversation, page: page || undefined })
      : call(operation, withoutEmpty(values)),
  ],
});
