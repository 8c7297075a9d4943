import { CLIENTS } from "@lorepin/clients";
import { type Context, listWorktrees } from "@lorepin/core-store";
import { refsFingerprint } from "@lorepin/git-tracker";
import type { LibraryOptions } from "@lorepin/session-memory/recall";
import { catchUp } from "../catch-up.ts";

/** What the index of recall is to hold besides the store. */
export function libraryOptions({ env, ui, warn, project }: Context): LibraryOptions {
  const { location } = project();
  const roots = listWorktrees(location).map(({ root }) => root);
  return {
    tips: refsFingerprint(location.commonDir),
    memoryFolders: CLIENTS.flatMap((client) => client.memoryFolders?.(env, roots) ?? []),
    progress: (work) => ui.progress("Indexing memory", work),
    warn,
  };
}

export async function caughtUpLibrary(context: Context): Promise<LibraryOptions> {
  await context.ui.progress("Reading transcripts", (onProgress) =>
    catchUp(context.project(), { onProgress }),
  );
  return libraryOptions(context);
}
