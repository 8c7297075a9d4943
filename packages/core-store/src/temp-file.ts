import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { ifExists } from "./errors.ts";

const ABANDONED_AFTER_MS = 600_000;

/** Removes the drafts in a folder that have been still for that long. A process that is killed leaves its own. */
export function removeTempFiles(folder: string, stillMs = ABANDONED_AFTER_MS): void {
  const isStill = (path: string): boolean =>
    Date.now() - (ifExists(() => statSync(path))?.mtimeMs ?? 0) >= stillMs;
  for (const name of ifExists(() => readdirSync(folder)) ?? []) {
    const path = join(folder, name);
    if (/\.lorepin-draft-\w{6}$/.test(name) && (stillMs === 0 || isStill(path)))
      rmSync(path, { recursive: true, force: true });
  }
}

/** A private place beside a file, in which to make it, so that it can then appear whole. */
export function tempFileFor(file: string): Disposable & { file: string } {
  removeTempFiles(dirname(file));
  const folder = mkdtempSync(`${file}.lorepin-draft-`);
  return {
    file: join(folder, "draft"),
    [Symbol.dispose]: () => rmSync(folder, { recursive: true, force: true }),
  };
}
