import { CLIENTS } from "@lorepin/clients";
import type { Context } from "@lorepin/core-store";
import { listWorktrees } from "@lorepin/core-store/internal";
import { refsFingerprint } from "@lorepin/git-tracker/internal";
import type { LibraryOptions } from "../library.ts";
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
