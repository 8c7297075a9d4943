import type { Project } from "@lorepin/core-store";
import { Leases, type Task } from "@lorepin/dispatch-engine";

/** The `source` of a task that an automation queued. */
export const AUTOMATION_SOURCE = "automation";

/** The tasks that automations have queued, and that still wait. */
export const waitingTasks = (project: Project): Task[] =>
  Leases.upToDate(project).queue.list({
    status: "pending",
    source: AUTOMATION_SOURCE,
    onlyOwn: true,
    limit: 1000,
  });
