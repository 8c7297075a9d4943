export { type CallEnd, type CallStart, Ledger, type LedgerEntry, type Tokens } from "./ledger.ts";
