import { rmSync } from "node:fs";
import { type Context, type Forgetter, loadSettings } from "@lorepin/core-store";
import { tryLock } from "@lorepin/core-store/internal";
import { remoteSettings } from "../settings.ts";
import { startBackgroundSync } from "./background.ts";
import { cacheFolder, syncLockFile } from "./paths.ts";
import { readState } from "./state.ts";

export const forgetter: Forgetter = {
  /** The key to the local copy of the remote is on this disk too. A running sync drops the copy by itself. */
  async purge({ project }) {
    const { store, location } = project();
    if (!readState(store).url) return;
    using held = tryLock(syncLockFile(location));
    if (held) rmSync(cacheFolder(location), { recursive: true, force: true });
  },
};

/** Starts the sync that takes an erasure to the remote, if that is automatic. Returns what to tell the user. */
export async function forgetOnRemote(context: Context): Promise<string | undefined> {
  const project = context.project();
  const { url } = await loadSettings(remoteSettings, undefined, project.env);
  if (!url || !readState(project.store).url) return undefined;
  if (!context.installation || !(await startBackgroundSync(project, context.installation)))
    return "It stays on the remote, and on your other machines, until you run `lorepin remote sync`.";
  return "A sync has started, to erase it from the remote too. `lorepin remote` says when that is done.";
}
