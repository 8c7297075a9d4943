import { appendFileSync, renameSync, statSync } from "node:fs";
import { redact } from "./redact.ts";
import { clip, oneLine } from "./text.ts";

/** Adds a dated, redacted line, and gives it. A log over `maxBytes` first takes the place of `<file>.old`. */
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
