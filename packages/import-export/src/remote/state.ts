// What a store knows of the remote. Hooks and the daemon load this.
import type { Store } from "@lorepin/core-store";
import { remoteSchema } from "../schema.ts";

/** How far a log has been read or written. A log is one ref, with a commit for each segment. */
export interface LogPosition {
  commit: string;
  /** The number of segments up to that commit. */
  count: number;
  /** The id of the store that writes it. */
  writer: string;
  /** The digest of that store's tombstones. The log holds nothing that they name. */
  tombstones: string;
}

export interface RemoteState {
  /** The remote and the key that the rest is about. */
  url: string;
  keyId: string;
  /** The project's id there. */
  project: string;
  logs: Record<string, LogPosition>;
  /** The logs that a later one holds, each with the number of its segments that it holds. */
  replaced: Record<string, number>;
  /** The time that each other store's clock showed at its last send, while that is still in the future here. */
  clocks: Record<string, number>;
  /** Something was erased, and its bytes may still be on the disk. */
  needsPurge: boolean;
  /** A repair has begun, and the next send replaces all logs. */
  needsRewrite: boolean;
  /** The user did not want the remote's memory in this clone, so it is not synced automatically. */
  isDeclined: boolean;
  /** The latest conversations whose work has come from the remote, newest first. */
  arrivals: { sessionId: string; at: number }[];
  syncedAt: number | null;
  /** Why the last sync failed, if it did. */
  failure: { url: string; at: number; message: string; hint: string } | null;
}

const NO_STATE: RemoteState = {
  url: "",
  keyId: "",
  project: "",
  logs: {},
  replaced: {},
  clocks: {},
  needsPurge: false,
  needsRewrite: false,
  isDeclined: false,
  arrivals: [],
  syncedAt: null,
  failure: null,
};

export function readState(store: Store): RemoteState {
  store.use(remoteSchema);
  const row = store.get<{ data: string }>("SELECT data FROM remote_state");
  return { ...structuredClone(NO_STATE), ...(row && JSON.parse(row.data)) };
}

export function updateState(store: Store, change: Partial<RemoteState>): void {
  store.transaction(() => {
    const data = JSON.stringify({ ...readState(store), ...change });
    store.run("INSERT OR REPLACE INTO remote_state VALUES (1, ?)", data);
  });
}

/** Whether a later log holds all of this one, as far as it is known. */
export const isReplaced = (
  { logs, replaced }: Pick<RemoteState, "logs" | "replaced">,
  name: string,
): boolean => (replaced[name] ?? -1) >= (logs[name]?.count ?? 0);
