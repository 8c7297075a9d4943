import { call, composeTool, lazy } from "@lorepin/core-store";
import * as z from "zod";

const operation = lazy(() => import("./automations.ts"));

export const automationsTool = composeTool({
  name: "automations",
  description:
    "Show the project's automations, their past runs, the health of its services, or what an automation would do. " +
    "Call it when asked whether something ran or why it failed.",
  effect: "read",
  input: z.object({
    show: z.enum(["list", "runs", "services", "dry-run"]).optional(),
    id: z.string().optional().describe("For runs and dry-run: the automation's id"),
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
    "Run a trusted automation now, or resume one that was paused because it kept failing. Call it only when the user asks.",
  isDestructive: true,
  isOpenWorld: true,
  effect: "write",
  input: z.object({ action: z.enum(["run", "resume"]), id: z.string() }),
  route: ({ action, id }) => [call(operation(action), { id })],
});
