export type { Client } from "./client.ts";
export type { ClientEvent, HookEvent, HookReply } from "./hooks/event.ts";
export { isPresent } from "./registry/clients.ts";
export { type AgentContext, exclusionsAt } from "./registry/exclusions.ts";
export { hookOutput, parseHookEvent } from "./registry/hooks.ts";
export { CLIENTS } from "./registry/list.ts";
export {
  identifyTranscript,
  readTranscript,
  type TranscriptBatch,
  type TranscriptCursor,
  type TranscriptReadOptions,
} from "./registry/transcripts.ts";
export type { TranscriptEntry } from "./transcripts/entry.ts";
