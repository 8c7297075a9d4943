export type { Client } from "./client.ts";
export type { ClientEvent, HookEvent, HookReply } from "./hooks/event.ts";
export { isPresent } from "./registry/clients.ts";
export { type AgentContext, exclusionsAt } from "./registry/exclusions.ts";
export { hookOutput, parseHookEvent } from "./registry/hooks.ts";
export { CLIENTS } from "./registry/list.ts";
export type { TranscriptBatch, TranscriptCursor, TranscriptReadOptions } from "./registry/transcripts.ts";
export { identifyTranscript, readTranscript } from "./registry/transcripts.ts";
export type { TranscriptEntry } from "./transcripts/entry.ts";
