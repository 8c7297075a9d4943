import { call, composeTool, lazy, toolField } from "@lorepin/core-store";
import { projectState } from "@lorepin/project-state";
import { recall } from "@lorepin/recall";
import { sessionMemory } from "@lorepin/session-memory";
import * as z from "zod";

const { text } = toolField;
const status = lazy(() => import("../status/operation.ts"))("plainStatus");

export const contextTool = composeTool({
  name: "context",
  description:
    "Get the state of the work, and past work related to your task. Call it at the start if you got no <lorepin-brief>, and after switching branch.",
  alwaysLoad: true,
  effect: "read",
  input: z.object({
    show: z.enum(["brief", "related", "status", "todos", "branch-notes", "sessions"]).optional(),
    task: text(),
    full: z.boolean().optional(),
    branch: text(),
    id: text(),
  }),
  route({ show = "brief", task = "", full, branch, id }) {
    const views = {
      brief: call(sessionMemory.operations.brief, { full, id }),
      related: call(recall.operations.related, { prompt: task }),
      status: call(status, { full }),
      todos: call(projectState.operations["todo list"], { all: full, branch }),
      "branch-notes": call(projectState.operations["branch-notes"], { branch }),
      sessions: call(sessionMemory.operations.sessions, { id, branch }),
    };
    return show === "brief" && task.trim() ? [views.brief, views.related] : [views[show]];
  },
});
