// The code that anchors are compared with: a worktree's files, and the versions that git has of them.
import { statSync } from "node:fs";
import { join } from "node:path";
import { createGit, digest, type Git, headCommit, ifExists, type Project } from "@lorepin/core-store";
import { decodeText, readWorktreeFile } from "@lorepin/core-store/files";
import { type CodeReader, isFolder, type Place, type Print } from "../note.ts";

const MAX_BYTES = 32 * 1024 * 1024;
const FOLDER: Print = { print: "folder", clue: "" };

export interface Version {
  path: string;
  text: string;
  digest: string;
}

/** Gives what it gave before for the same key. */
export function once<Value>(make: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, make(key));
    return known.get(key) as Value;
  };
}

const versionOf = (path: string, text: string): Version => ({ path, text, digest: digest(text) });

/** It reads and parses each text once, so use it for one moment only. */
export class Code {
  readonly root: string;
  readonly git: Git;
  readonly reader: CodeReader;
  readonly head: () => Promise<string | null>;
  /** In the worktree. A link, or a file that is not text, counts as absent. */
  readonly file: (path: string) => Version | undefined;
  readonly #prints = new Map<string, Print | undefined>();

  constructor({ location, env }: Project, reader: CodeReader, signal?: () => AbortSignal) {
    this.root = location.root;
    this.reader = reader;
    // In a partial clone, an old version would otherwise be fetched over the network.
    const git = once(() =>
      createGit(location.root, { env: { ...env, GIT_NO_LAZY_FETCH: "1" }, signal: signal?.() }),
    );
    this.git = (args, call) => git("")(args, call);
    let head: Promise<string | null> | undefined;
    this.head = () => {
      head ??= headCommit(location, this.git);
      return head;
    };
    this.file = once((path) => {
      const file = readWorktreeFile(location.root, path, MAX_BYTES);
      return "text" in file ? versionOf(path, file.text) : undefined;
    });
  }

  hasFolder(path: string): boolean {
    return ifExists(() => statSync(join(this.root, path)))?.isDirectory() === true;
  }

  /** By an object's id, or as `commit:path`. */
  async stored(wanted: { path: string; object: string }[]): Promise<(Version | undefined)[]> {
    if (wanted.length === 0) return [];
    const input = wanted.map(({ object }) => `${object.replaceAll("\n", " ")}\n`).join("");
    const output = await this.git(["cat-file", "--batch"], { input, encoding: "latin1" });
    let position = 0;
    return wanted.map(({ path }) => {
      const start = output.indexOf("\n", position) + 1;
      const [, type, size] = output.slice(position, start).match(/^[0-9a-f]+ (\w+) (\d+)\n/) ?? [];
      position = type ? start + Number(size) + 1 : start;
      if (type !== "blob") return undefined;
      return versionOf(path, decodeText(Buffer.from(output.slice(start, position - 1), "latin1")));
    });
  }

  /** Parses once for all the symbols that will be asked for. */
  async prepare(version: Version, symbols: Place["symbol"][]): Promise<void> {
    const names = [...new Set(symbols.map((symbol) => symbol ?? ""))];
    const missing = names.filter((name) => !this.#prints.has(keyOf(version, name)));
    if (missing.length === 0) return;
    const prints = await this.reader.printsOf(version.path, version.text, missing);
    for (const name of missing) this.#prints.set(keyOf(version, name), prints.get(name));
  }

  async printIn(version: Version | undefined, symbol: Place["symbol"]): Promise<Print | undefined> {
    if (!version) return undefined;
    await this.prepare(version, [symbol]);
    return this.#prints.get(keyOf(version, symbol ?? ""));
  }

  /** As the worktree has it. */
  async printAt(place: Place): Promise<Print | undefined> {
    if (isFolder(place)) return this.hasFolder(place.path) ? FOLDER : undefined;
    return this.printIn(this.file(place.path), place.symbol);
  }
}

const keyOf = ({ path, digest }: Version, name: string): string => `${digest} ${path}#${name}`;
