import { defineOperation } from "@lorepin/core-store";
import * as z from "zod";
import { findSourceTodos } from "../comments/find.ts";
import { sourceTodoLine } from "../comments/source-todos.ts";

export const todoScan = defineOperation({
  name: "todo scan",
  summary: "List the TODO, FIXME, HACK and XXX comments in the source",
  effect: "read",
  input: z.object({}),
  run: async (context) => (await findSourceTodos(context.project(), context.warn)).todos,
  render: (todos) => todos.map(sourceTodoLine).join("\n") || "No source TODOs.",
});
