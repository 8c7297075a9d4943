import { defineFeature, lazy } from "@lorepin/core-store";
import { gitTracker } from "@lorepin/git-tracker";
import { dismissers } from "@lorepin/project-state/internal";
import { sessionsSchema } from "./sessions/schema.ts";
import { briefSettings } from "./settings.ts";

const briefs = lazy(() => import("./operations/brief.ts"));
const conversations = lazy(() => import("./operations/conversations.ts"));
const goodbyes = lazy(() => import("./operations/goodbye.ts"));
const openWork = lazy(() => import("./operations/open-work.ts"));
const pauses = lazy(() => import("./operations/pause.ts"));

/** Conversations and their hand-offs, the brief, goodbye, and pausing. */
export const sessionMemory = defineFeature({
  name: "session-memory",
  needs: [gitTracker],
  schemas: [sessionsSchema],
  settings: [briefSettings],
  operations: {
    brief: briefs("brief"),
    handoff: briefs("handoff"),
    "conversations list": conversations("conversationsList"),
    "conversations show": conversations("conversationsShow"),
    "open-work list": openWork("openWorkList"),
    "open-work drop": openWork("openWorkDrop"),
    "open-work restore": openWork("openWorkRestore"),
    goodbye: goodbyes("goodbye"),
    sessions: goodbyes("sessions"),
    pause: pauses("pause"),
    resume: pauses("resume"),
  },
  groups: {
    conversations: "List and read past conversations with coding agents",
    "open-work": "See what conversations left uncommitted, failing or unfinished",
  },
  extensions: [dismissers.add(openWork("dismissOpenWork"))],
  tools: { default: [goodbyes("goodbyeTool")], admin: [pauses("pause"), pauses("resume")] },
  catchUp: { conversations: lazy(() => import("./capture/catch-up.ts"))("catchUpWithConversations") },
  checks: { transcripts: lazy(() => import("./checks.ts"))("checkTranscripts") },
  tables: lazy(() => import("./tables.ts"))("tables"),
  erase: lazy(() => import("./erase.ts"))("eraser"),
  forget: lazy(() => import("./operations/forget.ts"))("forgetter"),
});
