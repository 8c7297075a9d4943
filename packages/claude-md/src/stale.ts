// Which of the things that an instruction file names are gone. A false alarm is worse than a miss here, so a word
// only counts as a path on some evidence.
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import type { Git } from "@lorepin/core-store";
import { listFiles, readWorktreeFile } from "@lorepin/core-store/internal";
import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { type Mention, mentionsIn } from "./mentions.ts";

const DEPENDENCIES = ["dependencies", "devDependencies"];
const HISTORY = "--since=2.years";

/** Every tail of every path and of its folders: "utils/money.ts" may well be meant from a package's own folder. */
function tailsOf(paths: string[], wanted: Set<string>): Set<string> {
  const found = new Set<string>();
  const names = new Set([...wanted].map((path) => posix.basename(path)));
  for (const parts of paths.map((path) => path.split("/"))) {
    for (const [end, name] of parts.entries()) {
      if (!names.has(name)) continue;
      for (let start = 0; start <= end; start++) found.add(parts.slice(start, end + 1).join("/"));
    }
  }
  return found;
}

/** Anything below a folder that exists, or a file or folder with the right kind of name: not "React/Next.js". */
function looksLikePath(root: string, name: string): boolean {
  const [top = "", ...below] = name.split("/");
  if (below.length === 0) return false;
  return existsSync(join(root, top)) || /^[a-z_][\w-]*\/(?:.*\.[a-z]{1,4}|.*\/)?$/.test(name);
}

async function gonePaths(
  root: string,
  git: Git,
  files: string[],
  folder: string,
  mentions: Mention[],
): Promise<Mention[]> {
  const pathOf = ({ name, isCertain }: Mention): string =>
    posix.join(isCertain ? folder : ".", name).replace(/\/$/, "");
  const absent = mentions.filter((it) => !pathOf(it).startsWith("..") && !existsSync(join(root, pathOf(it))));
  const wanted = new Set(absent.map(pathOf));
  const elsewhere = tailsOf(files, wanted);
  const packages = absent.length > 0 ? packageKeys(root, files, DEPENDENCIES) : undefined;
  const isImport = ({ name }: Mention): boolean => packages?.has(name.split("/")[0] ?? "") === true;
  const missing = absent.filter((it) => it.isCertain || !(elsewhere.has(pathOf(it)) || isImport(it)));
  if (missing.length === 0) return [];

  const input = missing.map((it) => `./${pathOf(it)}\0./${pathOf(it)}/\0`).join("");
  const [ignored, deleted, indexed] = await Promise.all([
    // A build makes what git ignores. 128 is a path below a link or in a submodule, or history that a partial clone lacks.
    git(["check-ignore", "-z", "--stdin"], { input, accept: [1, 128] }),
    git(
      [
        "log",
        "-z",
        "--format=",
        "--name-only",
        "--no-renames",
        "--diff-filter=D",
        HISTORY,
        "--ignore-missing",
        "HEAD",
        "--",
      ],
      { accept: [128] },
    ),
    git(["ls-files", "-z", "--deleted"]),
  ]);
  const existed = tailsOf(`${deleted}${indexed}`.split("\0"), wanted);
  return missing
    .filter(
      (it) => !ignored.split("\0").some((path) => posix.join(path, ".").replace(/\/$/, "") === pathOf(it)),
    )
    .filter((it) => it.isCertain || existed.has(pathOf(it)) || looksLikePath(root, it.name));
}

/** The keys of some objects in every package.json. `undefined` if there is none, and so nothing to check against. */
function packageKeys(root: string, files: string[], objects: string[]): Set<string> | undefined {
  const manifests = files.filter((path) => posix.basename(path) === "package.json");
  const keys = manifests.flatMap((path) => {
    const file = readWorktreeFile(root, path, 1024 * 1024);
    // This parser reads what it can of a broken file, such as a test's fixture.
    const tree = "text" in file ? parseTree(file.text) : undefined;
    const properties = objects.flatMap((name) => (tree && findNodeAtLocation(tree, [name])?.children) ?? []);
    return properties.map(({ children }) => children?.[0]?.value);
  });
  return manifests.length > 0 ? new Set(keys) : undefined;
}

function goneScripts(root: string, files: string[], mentions: Mention[]): Mention[] {
  const scripts = mentions.length > 0 && packageKeys(root, files, ["scripts"]);
  if (!scripts) return [];
  // pnpm, Yarn and Bun also run a dependency's program by its name.
  const packages = packageKeys(root, files, DEPENDENCIES);
  const isProgram = ({ name, text }: Mention): boolean =>
    !text.startsWith("npm") &&
    (existsSync(join(root, "node_modules", ".bin", name)) ||
      existsSync(join(root, name)) ||
      Boolean(packages?.has(name)));
  return mentions.filter((it) => !scripts.has(it.name) && !isProgram(it));
}

/** What the hand-written part of `file` names that the worktree does not have, each once. */
export async function staleMentions(
  root: string,
  git: Git,
  file: string,
  handWritten: string,
): Promise<Mention[]> {
  const once = Map.groupBy(mentionsIn(handWritten), ({ kind, name }) => `${kind} ${name}`);
  const { path = [], script = [] } = Object.groupBy(
    [...once.values()].map(([first]) => first as Mention),
    ({ kind }) => kind,
  );
  const files = (await listFiles(git)).filter((it) => existsSync(join(root, it)));
  const gone = [
    ...(await gonePaths(root, git, files, posix.dirname(file), path)),
    ...goneScripts(root, files, script),
  ];
  return gone.sort((a, b) => a.line - b.line);
}
