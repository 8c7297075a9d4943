// What Lorepin's other packages use. None of it is public, and any release may change it.
export { snapshotFromHook, snapshotIfDue } from "./daily-snapshot.ts";
export { offerImports, offerRestore, renderOffer } from "./offers.ts";
