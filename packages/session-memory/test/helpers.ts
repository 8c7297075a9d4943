import { fitSections } from "@lorepin/core-store";
import { ClaudeTranscript, type Sandbox } from "@lorepin/testkit";
import { handoffFromTranscript } from "../src/capture/from-transcript.ts";
import { handoffSections } from "../src/handoff/sections.ts";

/** A conversation that needs no repository. */
export function conversation(box: Sandbox) {
  const session = new ClaudeTranscript(box.folder("shop"));
  session.branch = "main";
  return session;
}

export async function textOf(file: string, budget = 4000) {
  return fitSections(handoffSections(await handoffFromTranscript(file)), budget, "");
}
