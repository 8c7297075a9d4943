import { call, composeTool, lazy, toolField } from "@lorepin/core-store";
import { projectState } from "@lorepin/project-state";
import { sessionMemory } from "@lorepin/session-memory";
import * as z from "zod";

const { text } = toolField;
const status = lazy(() => import("../status/operation.ts"))("plainStatus");

export const contextTool = composeTool({
  name: "context",
  description:
    "Get where work on this branch stopped. Call it at the start if no <lorepin-brief> was given, and after switching branch.",
  alwaysLoad: true,
  effect: "read",
  input: z.object({
    show: z.enum(["brief", "status", "todos", "branch-notes", "sessions"]).optional(),
    full: z.boolean().optional(),
    branch: text(),
    id: text("A session record"),
  }),
  route({ show = "brief", full, branch, id }) {
    const views = {
      brief: call(sessionMemory.operations.brief, { full }),
      status: call(status, { full }),
      todos: call(projectState.operations["todo list"], { all: full, branch }),
      "branch-notes": call(projectState.operations["branch-notes"], { branch }),
      sessions: call(sessionMemory.operations.sessions, { id, branch }),
    };
    return [views[show]];
  },
});
