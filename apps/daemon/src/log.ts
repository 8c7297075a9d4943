import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { daemonFile } from "@lorepin/automations/internal";
import type { Env } from "@lorepin/core-store";
import { appendLog } from "@lorepin/core-store/internal";

const MAX_BYTES = 1024 * 1024;

export type Log = (text: string) => void;

/** It keeps two files of at most a megabyte. `echo` also hears each line. */
export function openLog(env: Env, echo?: Log): Log {
  const file = daemonFile(env, "log");
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  return (text) => {
    const line = appendLog(file, text, MAX_BYTES);
    echo?.(line);
  };
}
