import { LorepinError } from "../errors.ts";

// SQLite's primary result codes.
const BUSY = [5, 6];
const DAMAGED = [11, 26];
const READ_ONLY = 8;
const UNAVAILABLE = [3, 10, 13, 14, 15];

export function storeDamaged(file: string, reason: string, cause?: unknown): LorepinError {
  const hint = file.endsWith("user.db")
    ? "Move it somewhere safe; `lorepin projects --scan` finds your projects again."
    : "`lorepin doctor` restores it from a snapshot. With none, move its folder somewhere safe and run `lorepin init`.";
  const message = `The store ${file} is damaged (${reason}), and was left as it is.`;
  return new LorepinError("STORE_DAMAGED", message, { hint, cause, file });
}

export const storeTooNew = (file: string): LorepinError =>
  new LorepinError("STORE_TOO_NEW", `The store ${file} was written by a newer Lorepin.`, {
    hint: "Upgrade Lorepin; the store was left as it is.",
  });

export const storeBusy = (file: string, cause?: unknown): LorepinError =>
  new LorepinError("STORE_BUSY", `Another process is holding the store ${file}.`, {
    hint: "Try again in a moment.",
    cause,
  });

export const storeReadOnly = (file: string, cause?: unknown): LorepinError =>
  new LorepinError("STORE_READ_ONLY", `The store ${file} is read-only here, so nothing was changed.`, {
    hint: "In an agent's sandbox, use Lorepin's MCP tools or run the command outside it; otherwise check the folder's permissions.",
    cause,
  });

/** Explains the SQLite errors that a user can fix. A busy store is never mistaken for a damaged one. */
export function explainSqliteError(file: string, error: unknown): unknown {
  if (!(error instanceof Error) || !("errcode" in error)) return error;
  const code = Number(error.errcode) & 0xff;
  if (DAMAGED.includes(code)) return storeDamaged(file, error.message, error);
  if (BUSY.includes(code)) return storeBusy(file, error);
  if (code === READ_ONLY) return storeReadOnly(file, error);
  if (!UNAVAILABLE.includes(code)) return error;
  return new LorepinError("STORE_UNAVAILABLE", `The store ${file} cannot be used (${error.message}).`, {
    hint: "Check the free disk space and the folder's permissions, then try again.",
    cause: error,
  });
}
