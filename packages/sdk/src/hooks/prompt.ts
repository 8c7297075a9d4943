import { type PromptEvent, typedPrompt } from "@lorepin/clients/internal";
import { promptCues } from "@lorepin/session-memory/internal";
import { type CueCall, deliverCues, sourcesAt } from "./deliver.ts";

/** Runs the hook at a prompt, and returns its output. */
export async function runPromptCues(call: CueCall<PromptEvent>): Promise<string> {
  const prompt = typedPrompt(call.event);
  return prompt && deliverCues(call, sourcesAt(promptCues, call, { prompt }), call.timeLimit.signal?.());
}
