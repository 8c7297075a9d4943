import type { Project } from "@lorepin/core-store";
import { Leases } from "@lorepin/dispatch-engine";

/** The `source` of a task that an automation queued. */
export const AUTOMATION_SOURCE = "automation";

/** The ids of the tasks that automations have queued, and that still wait. */
export const waitingTasks = (project: Project): string[] =>
  Leases.upToDate(project)
    .queue.list({ status: "pending", source: AUTOMATION_SOURCE, limit: 1000 })
    .map(({ id }) => id);
