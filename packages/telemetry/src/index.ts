export { currentBackOff } from "./back-off.ts";
export { type CallEnd, type CallStart, Ledger, type LedgerEntry, type Tokens } from "./ledger.ts";
export { ifSharing } from "./sharing/consent.ts";
export { randomId } from "./sharing/outbox.ts";
export type { Usage } from "./usage/report.ts";
