import { ClaudeSession, type Sandbox } from "@lorepin/testkit";
import { readTranscript } from "../src/registry/transcripts.ts";

/** A conversation that needs no repository. */
export function conversation(box: Sandbox) {
  const session = new ClaudeSession(box.folder("shop"));
  session.branch = "main";
  return session;
}

export const entriesOf = (file: string) => [...readTranscript(file)].flatMap(({ entries }) => entries);
