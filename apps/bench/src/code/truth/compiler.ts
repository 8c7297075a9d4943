// What the ground truth needs from a compiler, whatever its language.
import { execFileSync } from "node:child_process";

/** Where a name starts. The path is from the repository's root, lines count from 1 and columns from 0. */
export interface Position {
  path: string;
  line: number;
  column: number;
}

export interface Definition extends Position {
  name: string;
  owner: string | null;
  kind: "function" | "method" | "type" | "constant";
}

export interface Reference extends Position {
  /** An overload, an override and an implementation are definitions. `text` is a comment or a string. */
  role: "use" | "definition" | "text";
}

export interface Compiler extends Disposable {
  /** The tracked files that the compiler loaded. */
  files: string[];
  /** The top-level definitions of a file and their members. */
  definitions(path: string): Promise<Definition[]>;
  references(name: Position): Promise<Reference[]>;
}

export const run = (cwd: string, [command = "", ...args]: string[], env = {}): string =>
  execFileSync(command, args, {
    cwd,
    env: { ...process.env, ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    stdio: ["ignore", "pipe", "inherit"],
  });

export const trackedFiles = (root: string, ...patterns: string[]): string[] =>
  run(root, ["git", "ls-files", "-z", ...patterns])
    .split("\0")
    .filter(Boolean);
