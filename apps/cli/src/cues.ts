// The bundle of the hooks around a tool call and at a subagent's start.

import type { CueEvent, PromptEvent } from "@lorepin/clients/internal";
import { runCues } from "@lorepin/sdk/internal";
import { type CueHandler, cueHandler } from "./cue-call.ts";

export const handle: CueHandler<Exclude<CueEvent, PromptEvent>> = cueHandler(runCues);
