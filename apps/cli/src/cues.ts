// The bundle of the hooks around a tool call and at a subagent's start.

import { runCues } from "@lorepin/sdk/internal";
import { cueHandler } from "./cue-call.ts";

export const handle = cueHandler(runCues);
