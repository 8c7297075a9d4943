// Node makes its compile cache before a bundle has run, so each start still compiles every function that it calls. This
// cache is made after a run and holds those too, which saves the start hook a fifth of its time.
import { closeSync, openSync, readSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Script } from "node:vm";
import { fileStamp, ifReachable, isReadOnly, tempFileFor } from "@lorepin/core-store/internal";

/** A cache of this age is saved again, with the functions that earlier runs did not call. */
const MAX_AGE_MS = 86_400_000;

const [OPENING, CLOSING] = ["(function (module, require, __filename, __dirname) {", "\n})"];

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

/** Reads a file into `buffer`, from `start` on, and returns where it ends. */
function readInto(buffer: Buffer, start: number, file: string): number {
  const descriptor = openSync(file, "r");
  try {
    for (let end = start, count = 0; ; end += count) {
      count = readSync(descriptor, buffer, end, buffer.length - end, null);
      if (count === 0) return end;
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Runs a CommonJS bundle of this folder with the bytecode in `cache`. The bundle must be ASCII, without `import()`. */
export function requireWithCache(bundle: string, cache: string): CachedBundle {
  // V8 would accept the bytecode of any source of the same length.
  const stamp = Buffer.from(fileStamp(bundle).padEnd(64));
  const saved = ifReachable(() => statSync(cache));
  // Both files go through one buffer, since a megabyte of new memory costs more than reading into it.
  const buffer = Buffer.allocUnsafe(
    Math.max(OPENING.length + statSync(bundle).size + CLOSING.length, saved?.size ?? 0),
  );
  const end = readInto(buffer, buffer.write(OPENING), bundle);
  const source = buffer.toString("latin1", 0, end + buffer.write(CLOSING, end));
  const cachedData = ifReachable(() => decode(stamp, buffer.subarray(0, readInto(buffer, 0, cache))));
  const script = new Script(source, { filename: bundle, cachedData });
  const isCurrent = script.cachedDataRejected === false && Date.now() - (saved?.mtimeMs ?? 0) < MAX_AGE_MS;
  const module = { exports: {} };
  script.runInThisContext()(module, require, bundle, dirname(bundle));
  return {
    exports: module.exports,
    save: () => isCurrent || replace(cache, () => encode(stamp, script.createCachedData())),
  };
}
