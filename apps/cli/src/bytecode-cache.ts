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
  /**
   * Call this after the work is done. The first run of each `variant`, such as a subcommand, adds its functions to the
   * cache. In a folder that is read-only, full or gone, it does nothing.
   */
  save(variant: string): void;
}

interface SavedBytecode {
  variants: string[];
  bytecode: Buffer;
}

/** V8 would accept the bytecode of any source of the same length, and it crashes on damaged bytecode. */
const sealOf = (stamp: string, bytecode: Buffer): string =>
  `${stamp} ${process.getBuiltinModule("node:zlib").crc32(bytecode)}`;

/** The file has a line of text before the bytecode. It is padded, since V8 copies bytecode that is not aligned. */
function encode(stamp: string, { variants, bytecode }: SavedBytecode): Buffer {
  const line = [sealOf(stamp, bytecode), ...variants].join("\t");
  return Buffer.concat([Buffer.from(`${line.padEnd(line.length | 7)}\n`, "latin1"), bytecode]);
}

function decode(stamp: string, file: Buffer): SavedBytecode | undefined {
  const start = file.indexOf("\n") + 1;
  const [seal, ...variants] = file.toString("latin1", 0, start).trimEnd().split("\t");
  const bytecode = file.subarray(start);
  return seal === sealOf(stamp, bytecode) ? { variants, bytecode } : undefined;
}

function replace(file: string, content: () => Buffer): void {
  if (isReadOnly(dirname(file))) return;
  try {
    using temp = tempFileFor(file);
    writeFileSync(temp.file, content());
    renameSync(temp.file, file);
  } catch (error) {
    // The work is done by now, and must not be reported as failed because a cache could not be written.
    if (!(error instanceof Error && "syscall" in error)) throw error;
  }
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
  const [stamp, stats] = [fileStamp(bundle), ifReachable(() => statSync(cache))];
  // Both files go through one buffer, since a megabyte of new memory costs more than reading into it.
  const sourceSize = OPENING.length + statSync(bundle).size + CLOSING.length;
  const buffer = Buffer.allocUnsafe(Math.max(sourceSize, stats?.size ?? 0));
  const end = readInto(buffer, buffer.write(OPENING), bundle);
  const source = buffer.toString("latin1", 0, end + buffer.write(CLOSING, end));
  const saved = ifReachable(() => decode(stamp, buffer.subarray(0, readInto(buffer, 0, cache))));
  const script = new Script(source, { filename: bundle, cachedData: saved?.bytecode });
  const known = (script.cachedDataRejected === false && saved?.variants) || [];
  const isRecent = Date.now() - (stats?.mtimeMs ?? 0) < MAX_AGE_MS;
  const module = { exports: {} };
  script.runInThisContext()(module, require, bundle, dirname(bundle));
  return {
    exports: module.exports,
    save(variant) {
      if (isRecent && known.includes(variant)) return;
      const variants = [...new Set([...known, variant])];
      replace(cache, () => encode(stamp, { variants, bytecode: script.createCachedData() }));
    },
  };
}
