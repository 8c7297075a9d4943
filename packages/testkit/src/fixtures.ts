// Sources, and small set-ups, that many tests share.
import type { Folder, Sandbox } from "./sandbox.ts";

export const GOAL = "Round the cart total to whole cents.";
export const BEFORE = "export const total = (cents) => cents * 0.9;\n";
export const AFTER = "export const total = (cents) => Math.round(cents * 0.9);\n";

/** Gives the repository an `origin` that has its `main`. */
export function withRemote(box: Sandbox, repo: Folder): Folder {
  const remote = box.folder("origin.git");
  remote.git("init", "--bare");
  repo.git("remote", "add", "origin", remote.path);
  repo.git("push", "--set-upstream", "origin", "main");
  return remote;
}

/** A source file that counts as large. */
export const LARGE = Array.from(
  { length: 60 },
  (_, n) =>
    `/** Step ${n}. */\nexport function step${n}(cents) {\n${"  cents = Math.round(cents * 0.99) + 1;\n".repeat(6)}  return cents;\n}\n`,
).join("");

export const TOTAL = `export function cartTotal(items) {
  return Math.round(items.reduce((sum, item) => sum + item.cents, 0));
}
`;
export const CART = `${TOTAL}\nexport class Cart {\n  add(item) {\n    this.items.push(item);\n  }\n}\n`;

export const onFile = (
  folder: Folder,
  path: string,
  tool = "Read",
): { tool_name: string; tool_input: object } => ({
  tool_name: tool,
  tool_input: { file_path: folder.at(path).path },
});

/** The files below a folder whose name or bytes match. */
export const holding = (folder: Folder, pattern: RegExp): string[] =>
  Object.entries(folder.snapshot()).flatMap(([file, bytes]) => (pattern.test(file + bytes) ? [file] : []));

/** A clone in the sandbox's folder `name`, with that origin, or with none. */
export function cloneOf(box: Sandbox, repo: Folder, name: string, origin: string | null): Folder {
  box.git("clone", repo.path, name);
  box.at(name).git("remote", ...(origin ? ["set-url", "origin", origin] : ["remove", "origin"]));
  return box.at(name);
}
