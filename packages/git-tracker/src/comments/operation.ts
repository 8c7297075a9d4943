import { defineOperation } from "@lorepin/core-store";
import { listFiles } from "@lorepin/core-store/files";
import * as z from "zod";
import { describeSkipped, scanSourceTodos, sourceTodoLine } from "./source-todos.ts";

export const todoScan = defineOperation({
  name: "todo scan",
  summary: "List the TODO, FIXME, HACK and XXX comments in the source",
  effect: "read",
  input: z.object({}),
  async run(context) {
    const { location, git } = context.project();
    const { todos, skipped } = scanSourceTodos(location.root, await listFiles(git));
    if (skipped.length > 0) context.warn(describeSkipped(skipped));
    return todos;
  },
  render: (todos) => todos.map(sourceTodoLine).join("\n") || "No source TODOs.",
});
