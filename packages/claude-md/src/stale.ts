// Finds the paths and scripts that an instruction file names but that do not exist. A false alarm is worse than a miss,
// so a word only counts as a path if there is evidence for that.
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import type { Git } from "@lorepin/core-store";
import { listFiles, readWorktreeFile } from "@lorepin/core-store/internal";
import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { type InstructionMention, mentionsIn } from "./mentions.ts";

const DEPENDENCIES = ["dependencies", "devDependencies"];
/** A word that does not look like a path still counts as one if git deleted such a file in the last two years. */
const DELETED_FILES = [
  "-z",
  "--format=",
  "--name-only",
  "--no-renames",
  "--diff-filter=D",
  "--since=2.years",
];

/** The suffixes of the paths and of their folders, since "utils/money.ts" may be relative to a package's folder. */
function pathSuffixes(paths: string[], wanted: Set<string>): Set<string> {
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

/** True for anything below a folder that exists, and for typical file and folder names. False for "React/Next.js". */
function looksLikePath(root: string, name: string): boolean {
  const [top = "", ...below] = name.split("/");
  if (below.length === 0) return false;
  return existsSync(join(root, top)) || /^[a-z_][\w-]*\/(?:.*\.[a-z]{1,4}|.*\/)?$/.test(name);
}

async function missingPaths(
  root: string,
  git: Git,
  files: string[],
  folder: string,
  mentions: InstructionMention[],
): Promise<InstructionMention[]> {
  const pathOf = ({ name, isCertain }: InstructionMention): string =>
    posix.join(isCertain ? folder : ".", name).replace(/\/$/, "");
  const absent = mentions.filter((it) => !pathOf(it).startsWith("..") && !existsSync(join(root, pathOf(it))));
  const wanted = new Set(absent.map(pathOf));
  const elsewhere = pathSuffixes(files, wanted);
  const packages = absent.length > 0 ? packageKeys(root, files, DEPENDENCIES) : undefined;
  const isImport = ({ name }: InstructionMention): boolean =>
    packages?.has(name.split("/")[0] ?? "") === true;
  const missing = absent.filter((it) => it.isCertain || !(elsewhere.has(pathOf(it)) || isImport(it)));
  if (missing.length === 0) return [];

  const input = missing.map((it) => `./${pathOf(it)}\0./${pathOf(it)}/\0`).join("");
  const [ignored, deleted, indexed] = await Promise.all([
    // Ignored paths may be build output. Exit code 128 means a path below a link or in a submodule, or a partial clone.
    git(["check-ignore", "-z", "--stdin"], { input, accept: [1, 128] }),
    git(["log", ...DELETED_FILES, "--ignore-missing", "HEAD", "--"], { accept: [128] }),
    git(["ls-files", "-z", "--deleted"]),
  ]);
  const existed = pathSuffixes(`${deleted}${indexed}`.split("\0"), wanted);
  const ignoredPaths = ignored.split("\0").map((path) => posix.join(path, ".").replace(/\/$/, ""));
  return missing
    .filter((it) => !ignoredPaths.includes(pathOf(it)))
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

function missingScripts(root: string, files: string[], mentions: InstructionMention[]): InstructionMention[] {
  const scripts = mentions.length > 0 && packageKeys(root, files, ["scripts"]);
  if (!scripts) return [];
  // pnpm, Yarn and Bun also run a dependency's program by its name.
  const packages = packageKeys(root, files, DEPENDENCIES);
  const isProgram = ({ name, text }: InstructionMention): boolean =>
    !text.startsWith("npm") &&
    (existsSync(join(root, "node_modules", ".bin", name)) ||
      existsSync(join(root, name)) ||
      Boolean(packages?.has(name)));
  return mentions.filter((it) => !scripts.has(it.name) && !isProgram(it));
}

/** Returns each path and script that the hand-written part of `file` names and that the worktree lacks. */
export async function staleMentions(
  root: string,
  git: Git,
  file: string,
  handWritten: string,
): Promise<InstructionMention[]> {
  const groups = Map.groupBy(mentionsIn(handWritten), ({ kind, name }) => `${kind} ${name}`);
  const mentions = [...groups.values()].map(([first]) => first as InstructionMention);
  const { path = [], script = [] } = Object.groupBy(mentions, ({ kind }) => kind);
  const files = (await listFiles(git)).filter((it) => existsSync(join(root, it)));
  const paths = await missingPaths(root, git, files, posix.dirname(file), path);
  return [...paths, ...missingScripts(root, files, script)].sort((a, b) => a.line - b.line);
}
