// Whether a project is synced in the background. Hooks and the daemon load this.
import { type Installation, loadSettings, type Project } from "@lorepin/core-store";
import { currentPause, mainCheckout, startInBackground } from "@lorepin/core-store/internal";
import { remoteSettings } from "../settings.ts";
import { readState } from "./state.ts";

/** The arguments of `lorepin` for a sync that nobody watches. */
export const BACKGROUND_SYNC = ["remote", "sync", "--background"];

/** Whether the user has turned automatic syncing on, and it applies to this project now. */
export async function syncsInBackground({ store, env }: Project): Promise<boolean> {
  const { url, auto } = await loadSettings(remoteSettings, undefined, env);
  return Boolean(url) && auto && !readState(store).isDeclined && !currentPause(store);
}

/** Starts a sync if that applies, and returns whether it did. It runs in the main checkout, since a worktree may be removed at once. */
export async function startBackgroundSync(project: Project, installation?: Installation): Promise<boolean> {
  if (!(await syncsInBackground(project))) return false;
  await startInBackground(
    { installation, env: project.env },
    BACKGROUND_SYNC,
    mainCheckout(project.location).root,
  );
  return true;
}
