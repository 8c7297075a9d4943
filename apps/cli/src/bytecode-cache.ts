// Node makes its compile cache before a bundle has run, so each start still compiles every function that it calls. This
// cache is made after a run and holds those too, which saves the start hook a fifth of its time.
import { readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Script } from "node:vm";
import { fileStamp, ifReachable, isReadOnly, tempFileFor } from "@lorepin/core-store/internal";

/** A cache of this age is saved again, with the functions that earlier runs did not call. */
const MAX_AGE_MS = 86_400_000;

export interface CachedBundle {
  exports: unknown;
  /** Call this after the work is done. In a folder that is read-only or gone, it does nothing. */
  save(): void;
}

/** V8 crashes on damaged bytecode, so the file holds it twice. Comparing those is quicker than loading zlib for a checksum. */
const encode = (stamp: Buffer, bytecode: Buffer): Buffer => Buffer.concat([stamp, bytecode, bytecode]);

function decode(stamp: Buffer, saved: Buffer): Buffer | undefined {
  const middle = (stamp.length + saved.length) >> 1;
  const bytecode = saved.subarray(stamp.length, middle);
  const isSound = saved.subarray(0, stamp.length).equals(stamp) && bytecode.equals(saved.subarray(middle));
  return isSound ? bytecode : undefined;
}

function replace(file: string, content: () => Buffer): void {
  if (isReadOnly(dirname(file))) return;
  ifReachable(() => {
    using temp = tempFileFor(file);
    writeFileSync(temp.file, content());
    renameSync(temp.file, file);
  });
}

/** Runs a CommonJS bundle of this folder, which must not use `import()`, with the bytecode in `cache`. */
export function requireWithCache(bundle: string, cache: string): CachedBundle {
  // V8 would accept the bytecode of any source of the same length.
  const stamp = Buffer.from(fileStamp(bundle).padEnd(64));
  const saved = ifReachable(() => ({ at: statSync(cache).mtimeMs, bytes: readFileSync(cache) }));
  const source = `(function (module, require, __filename, __dirname) {${readFileSync(bundle, "utf8")}\n})`;
  const script = new Script(source, { filename: bundle, cachedData: saved && decode(stamp, saved.bytes) });
  const isCurrent = script.cachedDataRejected === false && Date.now() - (saved?.at ?? 0) < MAX_AGE_MS;
  const module = { exports: {} };
  script.runInThisContext()(module, require, bundle, dirname(bundle));
  return {
    exports: module.exports,
    save: () => isCurrent || replace(cache, () => encode(stamp, script.createCachedData())),
  };
}
