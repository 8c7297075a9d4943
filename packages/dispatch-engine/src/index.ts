export { type Agent, agentSchema, Roster, TOOL_NAMES } from "./agents.ts";
export { sandboxFault } from "./isolation/shell.ts";
export { type Protocol, Protocols } from "./protocols/registry.ts";
export type { Advice } from "./protocols/suggest.ts";
export { forgetInRuns } from "./queue/forget.ts";
export { Leases } from "./queue/leases.ts";
export { Queue } from "./queue/queue.ts";
export type { Run, Task } from "./queue/task.ts";
export type { Services } from "./run/services.ts";
