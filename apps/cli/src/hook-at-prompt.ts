// The bundle of the hook at a prompt.

import type { PromptEvent } from "@lorepin/clients/internal";
import { runPromptCues } from "@lorepin/sdk/internal";
import { type CueHandler, cueHandler } from "./cue-call.ts";

export const handle: CueHandler<PromptEvent> = cueHandler(runPromptCues);
