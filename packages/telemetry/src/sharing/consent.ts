// Checks the user's consent. All code that contacts a collector goes through this file.

import { type Env, loadSettings } from "@lorepin/core-store";
import { withUserStore } from "@lorepin/core-store/internal";
import { sharingSettings } from "../settings.ts";
import { Outbox } from "./outbox.ts";

export const refusesTracking = ({ DO_NOT_TRACK: value = "" }: Env): boolean =>
  !/^(?:0|false|)$/i.test(value.trim());

/** Returns the collector's endpoint, or else the reason why sharing is off. */
export async function consentOf(env: Env): Promise<{ endpoint?: string; reason?: string }> {
  if (refusesTracking(env)) return { reason: "DO_NOT_TRACK is set" };
  const { enabled, endpoint } = await loadSettings(sharingSettings, undefined, env);
  if (!enabled) return { reason: "it has not been turned on" };
  return endpoint ? { endpoint } : { reason: "no endpoint is named" };
}

export const withOutbox = <T>(env: Env, work: (outbox: Outbox) => T): T =>
  withUserStore(env, (store) => work(new Outbox(store)));

/** Runs `work` on the outbox if sharing is on, and otherwise returns `undefined`. */
export async function ifSharing<T>(
  env: Env,
  work: (outbox: Outbox, endpoint: string) => T,
): Promise<T | undefined> {
  const { endpoint } = await consentOf(env);
  if (!endpoint) return undefined;
  return withOutbox(env, (outbox) => {
    outbox.useEndpoint(endpoint);
    return work(outbox, endpoint);
  });
}
