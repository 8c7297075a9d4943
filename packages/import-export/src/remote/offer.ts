// What `init` offers a new clone from the remote.
import { type Context, loadSettings } from "@lorepin/core-store";
import type { ImportCounts } from "../merge-staged.ts";
import { remoteSettings } from "../settings.ts";
import { listRemote } from "./git-remote.ts";
import { findKey } from "./key.ts";
import { matchProjects, parseRefs, requireRightKey, tagsOf } from "./refs.ts";
import { updateState } from "./state.ts";
import { lockForSync, syncProject } from "./sync.ts";

/** Returns what came in, null if the remote's memory was left there, and `undefined` if it has none of this project. */
export async function offerRemoteMemory(context: Context): Promise<ImportCounts | null | undefined> {
  const project = context.project();
  const { url, auto } = await loadSettings(remoteSettings, undefined, project.env);
  if (!url) return undefined;
  const all = parseRefs(await listRemote(url, project.location.dataDir, project.env));
  const key = await findKey(project.env);
  requireRightKey(all, key);
  if (!key) return undefined;
  const logs = all.filter(({ keyId }) => keyId === key.id);
  const { same, unsure } = matchProjects(logs, await tagsOf(project, key));
  if (!same) return unsure.length > 0 ? null : undefined;
  if (!(await context.ui.confirm(`Your remote ${url} has this project's memory. Sync with it?`, auto))) {
    updateState(project.store, { isDeclined: true });
    return null;
  }
  using _lock = await lockForSync(context);
  return (await syncProject(context, url)).received;
}
