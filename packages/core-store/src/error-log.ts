// A hook never fails in front of the agent, so it logs its errors for `doctor`. The log is a plain file, because the
// store may be what failed.
import { appendFileSync, readFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { explain, ifExists, isLorepinError, toLorepinError } from "./errors.ts";
import type { Location } from "./git/locate.ts";
import { redact } from "./secrets/redact.ts";
import { clip, DAY_MS, oneLine } from "./text.ts";

const MAX_BYTES = 64 * 1024;

/** Appends a dated, redacted line, and returns it. A log over `maxBytes` is first renamed to `<file>.old`. */
export function appendLog(file: string, text: string, maxBytes: number): string {
  const line = `${new Date().toISOString()} ${clip(oneLine(redact(text)), 1000)}`;
  try {
    if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > maxBytes) renameSync(file, `${file}.old`);
    appendFileSync(file, `${line}\n`, { mode: 0o600 });
  } catch (error) {
    // A full disk must not end the work. The client's or the service manager's log is the only place left.
    process.stderr.write(`${line} (not logged: ${(error as Error).message})\n`);
  }
  return line;
}

/** The file that holds the hooks' errors. */
export const errorLogFile = ({ dataDir }: Location): string => join(dataDir, "hook-faults.log");

/** Logs an error for `doctor`. `event` says what was being done. */
export function recordError(location: Location, event: string, error: unknown): void {
  const { code, message } = toLorepinError(error);
  // A hook cannot be run again with debugging on, so the top stack frame of an unexpected error is logged too.
  const text =
    code === "UNEXPECTED" && error instanceof Error
      ? `${message} ${error.stack?.match(/^ +at .*/m) ?? ""}`
      : explain(error);
  appendLog(errorLogFile(location), `${event}: ${text}`, MAX_BYTES);
}

/** Logs a file error instead of throwing it, so that one unreadable transcript does not block the others. */
export async function ignoreFileErrors<T>(
  location: Location,
  read: () => T | Promise<T>,
): Promise<T | undefined> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof Error && ("syscall" in error || isLorepinError(error, "BAD_FILE")))) throw error;
    // The same error comes up at every scan, so it is logged once a day.
    const recent = errorsSince(location, Date.now() - DAY_MS);
    if (!recent.some((it) => it.message.includes(error.message))) recordError(location, "transcript", error);
    return undefined;
  }
}

/** The logged errors since a time, oldest first. */
export function errorsSince(location: Location, since: number): { at: number; message: string }[] {
  const lines = ifExists(() => readFileSync(errorLogFile(location), "utf8"))?.split("\n") ?? [];
  return lines
    .map((line) => ({
      at: Date.parse(line.split(" ", 1)[0] ?? ""),
      message: line.slice(line.indexOf(" ") + 1),
    }))
    .filter(({ at }) => at >= since);
}
