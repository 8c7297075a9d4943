// The code that anchors are compared with: a worktree's files, and the versions that git has of them.

import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Git, Location, Project } from "@lorepin/core-store";
import type { TimeLimit } from "@lorepin/core-store/internal";
import {
  createGit,
  digest,
  headCommit,
  ifExists,
  memoize,
  readWorktreeBytes,
} from "@lorepin/core-store/internal";
import type { CodePlace, Fingerprint } from "@lorepin/summarizer/internal";
import { codeReader } from "@lorepin/summarizer/internal";
import { isFolder } from "../note.ts";

const MAX_BYTES = 32 * 1024 * 1024;
/** Parsing speed on a slow machine. A symbol is faster than a whole file, since much of the file is skipped. */
const BYTES_PER_MS = { file: 200, symbol: 800 };
const BATCH_SIZE = 12;
export const FOLDER: Fingerprint = { print: "folder", clue: "" };
/** The fingerprint of a place that a team file names, and that did not exist. */
export const MISSING_FINGERPRINT = "never seen";

/** `object` is an object id, or `commit:path`. */
export type GitBlob = { path: string; object: string };

export interface FileVersion {
  path: string;
  bytes: Buffer;
  digest: string;
}

/** Thrown when a hook has no time for a check, or this clone lacks a file's text. A later call tries again. */
export class CheckSkippedError extends Error {}

/** Makes a function that starts each piece of work when the one before has ended, so that it can use that one's results. */
function takingTurns(): (work: () => Promise<void>) => Promise<void> {
  let last = Promise.resolve();
  return (work) => {
    last = last.then(work, work);
    return last;
  };
}

/** Whether the clone may lack objects that its remote has promised. */
export const isPartialClone = ({ commonDir }: Location): boolean =>
  (ifExists(() => readdirSync(join(commonDir, "objects", "pack"))) ?? []).some((name) =>
    name.endsWith(".promisor"),
  );

const versionOf = (path: string, bytes: Buffer): FileVersion => ({
  path,
  bytes,
  digest: digest(bytes.toString("latin1")),
});

/** The decoder is loaded here, since a hook mostly needs no more than the digest. */
export const textOf = async ({ bytes }: FileVersion): Promise<string> =>
  (await import("@lorepin/core-store/decode")).decodeText(bytes);

/** Reads and fingerprints code. It caches files, fingerprints and git's answers, so use it for one task only. */
export class WorktreeCode {
  readonly root: string;
  readonly location: Location;
  readonly git: Git;
  readonly timeLimit: TimeLimit | undefined;
  /** Reads a file from the worktree. A symbolic link counts as absent. */
  readonly file: (path: string) => FileVersion | undefined;
  readonly #leftOut = new Map<string, FileVersion>();
  readonly #blobs = new Map<string, FileVersion | undefined>();
  readonly #expected = new Map<string, CodePlace["symbol"][]>();
  readonly #fingerprints = new Map<string, Fingerprint | undefined>();
  readonly #queued = new Set<string>();
  readonly #readInTurn = takingTurns();
  readonly #parseInTurn = takingTurns();
  #head: Promise<string | null> | undefined;

  constructor({ location, env }: Project, timeLimit?: TimeLimit) {
    this.timeLimit = timeLimit;
    this.root = location.root;
    const run = memoize(() => createGit(location.root, { env, signal: timeLimit?.signal?.() }));
    const ask = memoize((question) => run("")(...(JSON.parse(question) as Parameters<Git>)));
    this.git = (...question) => ask(JSON.stringify(question));
    this.location = location;
    this.file = (path) => onDisk(path) ?? this.#leftOut.get(path);
    const onDisk = memoize((path) => {
      const bytes = readWorktreeBytes(location.root, path, MAX_BYTES);
      return typeof bytes === "string" ? undefined : versionOf(path, bytes);
    });
  }

  head(): Promise<string | null> {
    this.#head ??= headCommit(this.location, this.git);
    return this.#head;
  }

  isSparse(): boolean {
    return existsSync(join(this.location.gitDir, "info", "sparse-checkout"));
  }

  requireTime(ms = 0): void {
    if (this.timeLimit && Date.now() + ms > this.timeLimit.deadline) throw new CheckSkippedError();
  }

  hasFolder(path: string): boolean {
    return ifExists(() => statSync(join(this.root, path)))?.isDirectory() === true;
  }

  /** The files at or below a path that a sparse checkout leaves out, each with its blob in the index. */
  async leftOutAt(path: string): Promise<GitBlob[]> {
    if (!this.isSparse()) return [];
    const listed = await this.git(["--literal-pathspecs", "ls-files", "-z", "-t", "--stage", "--", path]);
    const entries = listed.matchAll(/(?:^|\0)S 100\d+ (\w+) 0\t([^\0]+)/g);
    return Array.from(entries, ([, object = "", path = ""]) => ({ path, object }));
  }

  /**
   * Returns the objects that are still unread. In a partial clone, some versions of git exit at the first missing one.
   */
  async #readBlobs(objects: string[]): Promise<string[]> {
    const input = objects.map((object) => `${object.replaceAll("\n", " ")}\n`).join("");
    const accept = isPartialClone(this.location) ? [128] : [];
    const output = await this.git(["cat-file", "--batch"], { input, accept, encoding: "latin1" });
    let position = 0;
    for (const [index, object] of objects.entries()) {
      this.#blobs.set(object, undefined);
      if (position >= output.length) return objects.slice(index + 1);
      const start = output.indexOf("\n", position) + 1;
      const [, type, size] = output.slice(position, start).match(/^[0-9a-f]+ (\w+) (\d+)\n/) ?? [];
      position = type ? start + Number(size) + 1 : start;
      if (type === "blob")
        this.#blobs.set(object, versionOf("", Buffer.from(output.slice(start, position - 1), "latin1")));
    }
    return [];
  }

  /** A call names its `own` objects again, since the turn that took them from the queue may have failed. */
  async #readQueued(own: string[]): Promise<void> {
    let unread = [...new Set([...own, ...this.#queued])].filter((it) => !this.#blobs.has(it));
    this.#queued.clear();
    while (unread.length > 0) unread = await this.#readBlobs(unread);
  }

  /**
   * Splits some work into batches whose items can run at once, and then share git's processes. A hook takes one item at
   * a time, so that it gets some of them done before its deadline.
   */
  *batchesOf<Item>(items: Item[]): Generator<Item[]> {
    const size = this.timeLimit ? 1 : BATCH_SIZE;
    for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
  }

  /** Reads versions of files from git. Calls take turns, and one process serves all that are waiting. */
  async stored(wanted: GitBlob[]): Promise<(FileVersion | undefined)[]> {
    const unread = wanted.map(({ object }) => object).filter((it) => !this.#blobs.has(it));
    for (const object of unread) this.#queued.add(object);
    if (unread.length > 0) await this.#readInTurn(() => this.#readQueued(unread));
    return wanted.map(({ path, object }) => {
      const version = this.#blobs.get(object);
      return version && { ...version, path };
    });
  }

  /** Registers a file's symbols, so that the first parse of any version of it fingerprints them all. */
  expect(path: string, symbols: CodePlace["symbol"][]): void {
    this.#expected.set(path, symbols);
  }

  /** Supplies a fingerprint from the anchor cache, so that a file with this digest need not be parsed. */
  assume(
    version: Omit<FileVersion, "bytes">,
    symbol: CodePlace["symbol"],
    fingerprint: Fingerprint | undefined,
  ): void {
    this.#fingerprints.set(keyOf(version, symbol ?? ""), fingerprint);
  }

  async fingerprintIn(
    version: FileVersion | undefined,
    symbol: CodePlace["symbol"],
  ): Promise<Fingerprint | undefined> {
    if (!version) return undefined;
    const key = keyOf(version, symbol ?? "");
    await this.#parseInTurn(async () => {
      if (this.#fingerprints.has(key)) return;
      const names = [...new Set([symbol, ...(this.#expected.get(version.path) ?? [])].map((it) => it ?? ""))];
      this.requireTime(version.bytes.length / BYTES_PER_MS[names.includes("") ? "file" : "symbol"]);
      const text = await textOf(version);
      const fingerprints = await codeReader.fingerprintsOf(
        version.path,
        text,
        names,
        this.timeLimit?.deadline,
      );
      if (!fingerprints) throw new CheckSkippedError();
      for (const name of names) this.#fingerprints.set(keyOf(version, name), fingerprints.get(name));
    });
    return this.#fingerprints.get(key);
  }

  /** Returns the fingerprint that a place has in the worktree. */
  async fingerprintAt(place: CodePlace): Promise<Fingerprint | undefined> {
    if (isFolder(place))
      return this.hasFolder(place.path) || (await this.leftOutAt(place.path)).length > 0 ? FOLDER : undefined;
    const blob =
      !this.file(place.path) && (await this.leftOutAt(place.path)).find(({ path }) => path === place.path);
    if (blob) {
      // A sparse checkout leaves the file out, so use the index's version. A partial clone may lack that too.
      const [version] = await this.stored([blob]);
      if (!version) throw new CheckSkippedError();
      this.#leftOut.set(blob.path, version);
    }
    return this.fingerprintIn(this.file(place.path), place.symbol);
  }
}

const keyOf = ({ path, digest }: Omit<FileVersion, "bytes">, name: string): string =>
  `${digest} ${path}#${name}`;
