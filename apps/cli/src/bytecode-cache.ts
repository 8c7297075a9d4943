// Node makes its compile cache before a bundle has run, so each start still compiles every function that it calls. This
// cache is made after a run and holds those too, which saves the start hook a fifth of its time.
import { readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Script } from "node:vm";
import { fileStamp, ifReachable, isForbidden } from "@lorepin/core-store/internal";

/** A cache of this age is saved again, with the functions that earlier runs did not call. */
const MAX_AGE_MS = 86_400_000;

export interface CachedBundle {
  exports: unknown;
  /** Call this after the work is done. Where the cache cannot be written, it does nothing. */
  save(): void;
}

function replace(file: string, content: () => Buffer): void {
  const draft = `${file}.${process.pid}`;
  try {
    // The empty write finds out whether the content is worth making.
    writeFileSync(draft, "");
    // V8 trusts the bytecode, so a crash must not leave a part of it behind.
    writeFileSync(draft, content(), { flush: true });
    renameSync(draft, file);
  } catch (error) {
    if (!isForbidden(error) && (error as NodeJS.ErrnoException).code !== "EROFS") throw error;
  }
}

/** Runs a CommonJS bundle of this folder, which must not use `import()`, with the bytecode in `cache`. */
export function requireWithCache(bundle: string, cache: string): CachedBundle {
  // V8 would accept the bytecode of any source of the same length.
  const stamp = Buffer.from(fileStamp(bundle).padEnd(64));
  const saved = ifReachable(() => readFileSync(cache));
  const cachedData = saved?.subarray(0, stamp.length).equals(stamp)
    ? saved.subarray(stamp.length)
    : undefined;
  const source = `(function (module, require, __filename, __dirname) {${readFileSync(bundle, "utf8")}\n})`;
  const script = new Script(source, { filename: bundle, cachedData });
  const isCurrent = script.cachedDataRejected === false && Date.now() - statSync(cache).mtimeMs < MAX_AGE_MS;
  const module = { exports: {} };
  script.runInThisContext()(module, require, bundle, dirname(bundle));
  return {
    exports: module.exports,
    save: () => isCurrent || replace(cache, () => Buffer.concat([stamp, script.createCachedData()])),
  };
}
