// What notes and recall get from the code map, git and the clients.
import { callerOf } from "@lorepin/clients";
import type { Context } from "@lorepin/core-store";
import { openSessions, ownSession } from "@lorepin/session-memory";
import type { NoteWiring } from "@lorepin/session-memory/operations/context";
import { codeReader } from "@lorepin/summarizer/prints";

function sessionOf({ env, project }: Context): string | undefined {
  const caller = callerOf(env);
  return (
    caller.sessionId && (ownSession(openSessions(project().store, caller), caller)?.id ?? caller.sessionId)
  );
}

export const noteWiring = (isAgent: boolean): NoteWiring => ({
  reader: codeReader,
  finder: async (context) => (await import("@lorepin/summarizer/places")).placeFinder(context, isAgent),
  session: sessionOf,
  isAgent,
});
