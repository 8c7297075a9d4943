// The bundle of the hook at a prompt.

import { runPromptCues } from "@lorepin/sdk/internal";
import { cueHandler } from "./cue-call.ts";

export const handle = cueHandler(runPromptCues);
