export { type AgentConfig, Roster } from "./agents.ts";
export { dispatchQueue } from "./feature.ts";
export { type Protocol, type ProtocolScope, Protocols } from "./protocols/registry.ts";
export { type LeaseHolder, Leases } from "./queue/leases.ts";
export { type NewTask, Queue, type TaskQuery } from "./queue/queue.ts";
export type { RunReport } from "./queue/report.ts";
export type { Task, TaskRun } from "./queue/task.ts";
export { dispatchRunner } from "./runner-feature.ts";
