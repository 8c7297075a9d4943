// All that it takes to queue a task, without what runs one.
export { classify } from "./prompt/classify.ts";
export { Queue } from "./queue/queue.ts";
