// An idle daemon opens no database and starts no process. It only compares these.
import { statSync } from "node:fs";
import { join } from "node:path";
import { fileStamp, type Location } from "@lorepin/core-store";

/** Changes with each write to a SQLite file, and not with a read, which makes an empty log and removes it. */
export function storeStamp(file: string): string {
  const log = statSync(`${file}-wal`, { throwIfNoEntry: false });
  return `${fileStamp(file)} ${log?.size ? `${log.size}:${log.mtimeMs}` : ""}`;
}

export const configStamp = ({ root }: Location): string => fileStamp(join(root, ".lorepin", "config.json"));
