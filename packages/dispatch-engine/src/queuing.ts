// All that it takes to queue a task, without what runs one.
export { Roster } from "./agents.ts";
export { classify } from "./prompt/classify.ts";
export { Queue } from "./queue/queue.ts";
