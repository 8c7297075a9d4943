// Whether a project is synced in the background. Hooks and the daemon load this.
import { loadSettings, type Project } from "@lorepin/core-store";
import { currentPause } from "@lorepin/core-store/internal";
import { remoteSettings } from "../settings.ts";
import { readState } from "./state.ts";

/** The arguments of `lorepin` for a sync that nobody watches. */
export const BACKGROUND_SYNC = ["remote", "sync", "--background"];

/** Whether the user has turned automatic syncing on, and it applies to this project now. */
export async function syncsInBackground({ store, env }: Project): Promise<boolean> {
  const { url, auto } = await loadSettings(remoteSettings, undefined, env);
  return Boolean(url) && auto && !readState(store).isDeclined && !currentPause(store);
}
