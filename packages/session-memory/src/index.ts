export { readTranscript } from "@lorepin/clients";
export type { Brief } from "./brief/brief.ts";
export { handoffFromTranscript } from "./capture/from-transcript.ts";
export { sessionMemory } from "./feature.ts";
export type { Handoff } from "./handoff/handoff.ts";
export { handoffSections } from "./handoff/sections.ts";
export { type HandoffQuery, HandoffStore, type StoredHandoff } from "./sessions/handoffs.ts";
export { RecordStore, type SessionRecord } from "./sessions/records.ts";
export { SessionRegistry } from "./sessions/registry.ts";
