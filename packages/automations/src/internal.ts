// What Lorepin's other packages use. None of it is public, and any release may change it.
export { probeServices, watchesFiles } from "./collect.ts";
export { suggest } from "./config/errors.ts";
export { automationShape, monitoringShape, serviceShape } from "./config/shapes.ts";
export { type DaemonState, daemonFile, runningDaemon } from "./daemon-state.ts";
export { environmentFile, withUserEnvironment } from "./environment.ts";
export { listensToEvents } from "./hook.ts";
export { automationNotices } from "./notices.ts";
export { AUTOMATION_SOURCE, waitingTasks } from "./queued-tasks.ts";
