// How the project stands with the remote. None of this uses the network.
import { type DoctorCheck, loadSettings, type Project } from "@lorepin/core-store";
import { ago } from "@lorepin/core-store/internal";
import { remoteSettings } from "../settings.ts";
import { syncsInBackground } from "./background.ts";
import { readState } from "./state.ts";

/** The remote, and a project's last exchange with it. */
export interface RemoteStatus {
  url: string;
  /** Whether this project is synced in the background. */
  isAutomatic: boolean;
  /** The project's id on the remote, once it is known. */
  project: string | null;
  syncedAt: string | null;
  /** Set if the last sync failed. */
  failure: { at: string; message: string; hint: string } | null;
}

/** Returns null if the user has named no remote. */
export async function remoteStatus(project: Project): Promise<RemoteStatus | null> {
  const { store, env } = project;
  const { url } = await loadSettings(remoteSettings, undefined, env);
  if (!url) return null;
  const { syncedAt, failure, ...state } = readState(store);
  const isKnown = state.url === url;
  return {
    url,
    isAutomatic: await syncsInBackground(project),
    project: isKnown ? state.project : null,
    syncedAt: isKnown && syncedAt ? new Date(syncedAt).toISOString() : null,
    failure:
      failure?.url === url
        ? { at: new Date(failure.at).toISOString(), message: failure.message, hint: failure.hint }
        : null,
  };
}

/** Says when the last exchange was, and why a later one failed. */
export function describeLastSync({ syncedAt, failure, isAutomatic }: RemoteStatus): string {
  const last = syncedAt ? `Last synced ${ago(syncedAt)}.` : "Not synced yet.";
  if (failure) return `${last} A sync failed ${ago(failure.at)}: ${failure.message}`;
  return syncedAt || isAutomatic ? last : `${last} \`lorepin remote sync\` does it.`;
}

export const checkRemote: DoctorCheck = async ({ env, project }) => {
  const status = (await loadSettings(remoteSettings, undefined, env)).url && (await remoteStatus(project()));
  if (!status) return undefined;
  const message = `${status.url}, ${status.isAutomatic ? "automatically" : "by hand"}. ${describeLastSync(status)}`;
  return status.failure ? { status: "warn", message, hint: status.failure.hint } : { status: "ok", message };
};
