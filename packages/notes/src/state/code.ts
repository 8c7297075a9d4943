// The code that anchors are compared with: a worktree's files, and the versions that git has of them.

import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Git, Project } from "@lorepin/core-store";
import type { TimeLimit } from "@lorepin/core-store/internal";
import { createGit, digest, headCommit, ifExists, readWorktreeBytes } from "@lorepin/core-store/internal";
import type { CodePlace, Fingerprint } from "@lorepin/summarizer/internal";
import { codeReader } from "@lorepin/summarizer/internal";
import { isFolder } from "../note.ts";

const MAX_BYTES = 32 * 1024 * 1024;
/** On a slow machine. A whole file is walked to its leaves, and for a symbol much of it is not even parsed. */
const BYTES_PER_MS = { file: 200, symbol: 800 };
export const FOLDER: Fingerprint = { print: "folder", clue: "" };
/** The print of a place that a person named, and that was not there. */
export const NEVER_SEEN = "never seen";

export interface Version {
  path: string;
  bytes: Buffer;
  digest: string;
}

/** A hook has no time for it, and leaves it to the next one or to a command; or this clone lacks the text. */
export class CannotTell extends Error {}

/** Gives what it gave before for the same key. */
export function once<Value>(make: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, make(key));
    return known.get(key) as Value;
  };
}

const versionOf = (path: string, bytes: Buffer): Version => ({
  path,
  bytes,
  digest: digest(bytes.toString("latin1")),
});

/** The decoder is loaded here, since a hook mostly needs no more than the digest. */
export const textOf = async ({ bytes }: Version): Promise<string> =>
  (await import("@lorepin/core-store/decode")).decodeText(bytes);

/** It reads and parses each text once, and asks git each question once, so use it for one moment only. */
export class Code {
  readonly root: string;
  readonly git: Git;
  readonly timeLimit: TimeLimit | undefined;
  readonly head: () => Promise<string | null>;
  /** In the worktree. A link counts as absent. */
  readonly file: (path: string) => Version | undefined;
  readonly isSparse: () => boolean;
  readonly #isPartial: () => boolean;
  readonly #leftOut = new Map<string, Version>();
  readonly #blobs = new Map<string, Version | undefined>();
  readonly #expected = new Map<string, string[]>();
  readonly #prints = new Map<string, Fingerprint | undefined>();

  constructor({ location, env }: Project, timeLimit?: TimeLimit) {
    this.timeLimit = timeLimit;
    this.root = location.root;
    const run = once(() => createGit(location.root, { env, signal: timeLimit?.signal?.() }));
    const ask = once((question) => run("")(...(JSON.parse(question) as Parameters<Git>)));
    this.git = (...question) => ask(JSON.stringify(question));
    let head: Promise<string | null> | undefined;
    this.head = () => {
      head ??= headCommit(location, this.git);
      return head;
    };
    this.isSparse = () => existsSync(join(location.gitDir, "info", "sparse-checkout"));
    this.#isPartial = () =>
      (ifExists(() => readdirSync(join(location.commonDir, "objects", "pack"))) ?? []).some((name) =>
        name.endsWith(".promisor"),
      );
    this.file = (path) => onDisk(path) ?? this.#leftOut.get(path);
    const onDisk = once((path) => {
      const bytes = readWorktreeBytes(location.root, path, MAX_BYTES);
      return typeof bytes === "string" ? undefined : versionOf(path, bytes);
    });
  }

  requireTime(ms = 0): void {
    if (this.timeLimit && Date.now() + ms > this.timeLimit.deadline) throw new CannotTell();
  }

  hasFolder(path: string): boolean {
    return ifExists(() => statSync(join(this.root, path)))?.isDirectory() === true;
  }

  /** The files at or below a path that a sparse checkout leaves out, each with its blob in the index. */
  async leftOutAt(path: string): Promise<{ path: string; object: string }[]> {
    if (!this.isSparse()) return [];
    const listed = await this.git(["--literal-pathspecs", "ls-files", "-z", "-t", "--stage", "--", path]);
    return Array.from(
      listed.matchAll(/(?:^|\0)S 100\d+ (\w+) 0\t([^\0]+)/g),
      ([, object = "", path = ""]) => ({ path, object }),
    );
  }

  /** Has `file` give the index's version of one that is left out. A partial clone may not have that either. */
  async #bringIn(blob: { path: string; object: string }): Promise<void> {
    const [version] = await this.stored([blob]);
    if (!version) throw new CannotTell();
    this.#leftOut.set(blob.path, version);
  }

  /** Gives those that git did not get to. In a partial clone, some versions of it end at the first that it lacks. */
  async #readBlobs(objects: string[]): Promise<string[]> {
    const input = objects.map((object) => `${object.replaceAll("\n", " ")}\n`).join("");
    const accept = this.#isPartial() ? [128] : [];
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

  /** By an object's id, or as `commit:path`. */
  async stored(wanted: { path: string; object: string }[]): Promise<(Version | undefined)[]> {
    let unread = [...new Set(wanted.map(({ object }) => object))].filter((it) => !this.#blobs.has(it));
    while (unread.length > 0) unread = await this.#readBlobs(unread);
    return wanted.map(({ path, object }) => {
      const version = this.#blobs.get(object);
      return version && { ...version, path };
    });
  }

  /** Has these symbols read together, at the first parse of any version of the file. */
  expect(path: string, symbols: CodePlace["symbol"][]): void {
    this.#expected.set(
      path,
      symbols.map((symbol) => symbol ?? ""),
    );
  }

  /** Saves a parse, for a text that is known by its digest. */
  assume(version: Omit<Version, "bytes">, symbol: CodePlace["symbol"], print: Fingerprint | undefined): void {
    this.#prints.set(keyOf(version, symbol ?? ""), print);
  }

  async printIn(version: Version | undefined, symbol: CodePlace["symbol"]): Promise<Fingerprint | undefined> {
    if (!version) return undefined;
    const key = keyOf(version, symbol ?? "");
    if (!this.#prints.has(key)) {
      const names = [...new Set([symbol ?? "", ...(this.#expected.get(version.path) ?? [])])];
      this.requireTime(version.bytes.length / BYTES_PER_MS[names.includes("") ? "file" : "symbol"]);
      const prints = await codeReader.fingerprintsOf(
        version.path,
        await textOf(version),
        names,
        this.timeLimit?.deadline,
      );
      if (!prints) throw new CannotTell();
      for (const name of names) this.#prints.set(keyOf(version, name), prints.get(name));
    }
    return this.#prints.get(key);
  }

  /** As the worktree has it. */
  async printAt(place: CodePlace): Promise<Fingerprint | undefined> {
    if (isFolder(place))
      return this.hasFolder(place.path) || (await this.leftOutAt(place.path)).length > 0 ? FOLDER : undefined;
    const blob =
      !this.file(place.path) && (await this.leftOutAt(place.path)).find(({ path }) => path === place.path);
    if (blob) await this.#bringIn(blob);
    return this.printIn(this.file(place.path), place.symbol);
  }
}

const keyOf = ({ path, digest }: Omit<Version, "bytes">, name: string): string => `${digest} ${path}#${name}`;
