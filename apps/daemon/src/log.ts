import { appendFileSync, mkdirSync, renameSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { daemonFile } from "@lorepin/automations/daemon-state";
import { clip, type Env, oneLine, redact } from "@lorepin/core-store";

const MAX_BYTES = 1024 * 1024;

export type Log = (text: string) => void;

/** It keeps two files of at most a megabyte. `echo` also hears each line. */
export function openLog(env: Env, echo?: Log): Log {
  const file = daemonFile(env, "log");
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  return (text) => {
    const line = `${new Date().toISOString()} ${clip(oneLine(redact(text)), 1000)}`;
    echo?.(line);
    try {
      if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MAX_BYTES) renameSync(file, `${file}.old`);
      appendFileSync(file, `${line}\n`, { mode: 0o600 });
    } catch (error) {
      // A full disk must not end the daemon. The service manager keeps this.
      process.stderr.write(`${line} (not logged: ${(error as Error).message})\n`);
    }
  };
}
