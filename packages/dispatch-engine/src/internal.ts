// What Lorepin's other packages use. None of it is public, and any release may change it.
export { agentSchema, TOOL_NAMES } from "./agents.ts";
export { classifyTask } from "./prompt/classify.ts";
export { describeEnding } from "./queue/ending.ts";
export { type QueueSummary, summarizeQueue } from "./queue/news.ts";
export { blankReport } from "./queue/report.ts";
export { DEFAULT_AGENT, TASK_TYPES } from "./queue/task.ts";
export { SECCOMP_ARCHITECTURES, seccompHelper } from "./seccomp.ts";
export { dispatchSettings } from "./settings.ts";
