export { Roster } from "./agents.ts";
export { dispatchQueue } from "./feature.ts";
export { Protocols } from "./protocols/registry.ts";
export { Leases } from "./queue/leases.ts";
export { Queue } from "./queue/queue.ts";
export type { Task, TaskRun } from "./queue/task.ts";
export { dispatchRunner } from "./runner-feature.ts";
