import { call, composeTool, lazy } from "@lorepin/core-store";
import * as z from "zod";

const operation = lazy(() => import("./automations.ts"));

export const automationsTool = composeTool({
  name: "automations",
  description:
    "List the project's automations with their last and next run; or their runs with output, the services' health, or what one would do.",
  effect: "read",
  input: z.object({
    show: z.enum(["list", "runs", "services", "dry-run"]).optional(),
    id: z.string().optional().describe("runs, dry-run"),
  }),
  route: ({ show = "list", id }) => [
    show === "dry-run"
      ? call(operation("run"), { id, dryRun: true })
      : call(operation(show), { id: id || undefined }),
  ],
});

export const automationTool = composeTool({
  name: "automation",
  description:
    "Run one trusted automation now, or resume one that was paused for failing, when the user asks for that.",
  isDestructive: true,
  isOpenWorld: true,
  effect: "write",
  input: z.object({ action: z.enum(["run", "resume"]), id: z.string() }),
  route: ({ action, id }) => [call(operation(action), { id })],
});
