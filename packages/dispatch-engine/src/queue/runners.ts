// A runner holds a lock for as long as it lives. Process ids are not used: they are reused, and differ across containers.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ifExists, isLocked } from "@lorepin/core-store/internal";

const folderOf = (dataDir: string): string => join(dataDir, "runners");

export const runnerFile = (dataDir: string, runner: string): string => join(folderOf(dataDir), runner);

export const isRunnerAlive = (dataDir: string, runner: string): boolean =>
  isLocked(runnerFile(dataDir, runner));

export const deadRunners = (dataDir: string): string[] =>
  (ifExists(() => readdirSync(folderOf(dataDir))) ?? []).filter(
    (name) => /^[0-9a-f]+$/.test(name) && !isRunnerAlive(dataDir, name),
  );

export function forgetRunner(dataDir: string, runner: string): void {
  for (const ending of ["-wal", "-shm", ""]) rmSync(runnerFile(dataDir, runner) + ending, { force: true });
}
