import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { ifExists } from "../errors.ts";

const ABANDONED_AFTER_MS = 600_000;

/** Removes a folder's temporary files that have been idle for that long, as a killed process leaves them. */
export function removeTempFiles(folder: string, idleMs = ABANDONED_AFTER_MS): void {
  const isIdle = (path: string): boolean =>
    Date.now() - (ifExists(() => statSync(path))?.mtimeMs ?? 0) >= idleMs;
  for (const name of ifExists(() => readdirSync(folder)) ?? []) {
    const path = join(folder, name);
    if (/\.lorepin-draft-\w{6}$/.test(name) && (idleMs === 0 || isIdle(path)))
      rmSync(path, { recursive: true, force: true });
  }
}

/** A private path beside a file, to write and then rename, so that the file appears whole. Disposing removes it. */
export function tempFileFor(file: string): Disposable & { file: string } {
  removeTempFiles(dirname(file));
  const folder = mkdtempSync(`${file}.lorepin-draft-`);
  return {
    file: join(folder, "draft"),
    [Symbol.dispose]: () => rmSync(folder, { recursive: true, force: true }),
  };
}
