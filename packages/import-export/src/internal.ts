// What Lorepin's other packages use. None of it is public, and any release may change it.
export { snapshotFromHook, snapshotIfDue } from "./daily-snapshot.ts";
export { offerImports, offerRestore, renderOffer } from "./offers.ts";
export { BACKGROUND_SYNC, startBackgroundSync, syncsInBackground } from "./remote/background.ts";
export { forgetOnRemote } from "./remote/forget.ts";
export { describeLastSync, type RemoteStatus, remoteStatus } from "./remote/status.ts";
