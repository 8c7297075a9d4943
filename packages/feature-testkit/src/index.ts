// The SDK depends on every feature, so no feature can depend on this package. Vitest's config gives it an alias instead.
export { openLorepin } from "@lorepin/sdk";
export { Clock } from "./clock.ts";
export { Conversation, runHookFrom } from "./conversation.ts";
export { memoryOf, network, refsOf, sync, todosOf } from "./machines.ts";
export { briefIn, project, shop, work } from "./projects.ts";
export { callTool, data, failure, initProject, run, text } from "./run.ts";
