// Resolves import aliases from manifests: workspace packages, tsconfig's `paths`, Dart packages and Go modules.
import { posix } from "node:path";
import { readWorktreeFile } from "@lorepin/core-store/internal";
import { parse } from "jsonc-parser";
import { moduleFiles } from "../languages/javascript.ts";

const MAX_BYTES = 1024 * 1024;
/** A manifest with more brackets than this is skipped, since deep nesting could overflow the parser's stack. */
const MAX_BRACKETS = 1500;

const MANIFESTS = {
  compiler: /(?:^|\/)[tj]sconfig[\w.-]*\.json$/,
  package: /(?:^|\/)package\.json$/,
  module: /(?:^|\/)go\.mod$/,
  dart: /(?:^|\/)pubspec\.yaml$/,
  svelte: /(?:^|\/)svelte\.config\.[cm]?[jt]s$/,
  nuxt: /(?:^|\/)nuxt\.config\.[cm]?[jt]s$/,
};

/** Whether aliases are read from this file. */
export const isManifest = (path: string): boolean => Object.values(MANIFESTS).some((name) => name.test(path));

interface Alias {
  /** The alias applies to files below this folder. */
  within: string;
  /** A star in the pattern stands for the same text as one in a target. */
  pattern: string;
  targets: string[];
}

type Json = Record<string, unknown>;

const objectOf = (value: unknown): Json => (typeof value === "object" ? { ...value } : {});
const nestedStrings = (value: unknown): string[] =>
  typeof value === "string" ? [value] : Object.values(objectOf(value)).flatMap(nestedStrings);

function packageAliases(folder: string, { name, exports, imports, source, module, main }: Json): Alias[] {
  // Exports often point to build output, so the matching path under src/ is tried too.
  const alias = (within: string, pattern: string, targets: unknown): Alias => ({
    within,
    pattern,
    targets: nestedStrings(targets)
      .flatMap((it) => [it, it.replace(/^(?:\.\/)?(?:dist|lib|build|out)\//, "src/")])
      .map((it) => posix.join(folder, it)),
  });
  const own = Object.entries(objectOf(imports)).map(([pattern, targets]) => alias(folder, pattern, targets));
  if (typeof name !== "string") return own;
  const subpaths = Object.entries(objectOf(exports)).filter(([path]) => path.startsWith("."));
  return [
    ...own,
    ...subpaths.map(([path, targets]) => alias(".", name + path.slice(1), targets)),
    alias(".", name, [subpaths.length > 0 ? [] : exports, source, module, main, "src/index", "index"]),
    alias(".", `${name}/*`, ["*", "src/*"]),
  ];
}

function compilerAliases(folder: string, { compilerOptions }: Json): Alias[] {
  const { baseUrl, paths } = objectOf(compilerOptions);
  const base = posix.join(folder, typeof baseUrl === "string" ? baseUrl : ".");
  return Object.entries({ ...objectOf(paths), ...(typeof baseUrl === "string" && { "*": "*" }) }).map(
    ([pattern, targets]) => ({
      within: folder,
      pattern,
      targets: nestedStrings(targets).map((it) => posix.join(base, it)),
    }),
  );
}

function moduleAliases(folder: string, text: string): Alias[] {
  const name = text.match(/^module\s+"?([^\s"]+)/m)?.[1];
  if (!name) return [];
  const below = {
    within: ".",
    pattern: name === "std" ? "*" : `${name}/*`,
    targets: [posix.join(folder, "*")],
  };
  return [{ within: ".", pattern: name, targets: [folder] }, below];
}

function dartAliases(folder: string, text: string): Alias[] {
  const name = text.match(/^name:\s*["']?(\w+)/m)?.[1];
  return name ? [{ within: ".", pattern: `package:${name}/*`, targets: [posix.join(folder, "lib/*")] }] : [];
}

/** SvelteKit and Nuxt write these into a tsconfig that git ignores, so they are assumed beside the framework's config. */
const FRAMEWORKS: [config: RegExp, paths: Record<string, string[]>][] = [
  [MANIFESTS.svelte, { $lib: ["src/lib"], "$lib/*": ["src/lib/*"] }],
  [
    MANIFESTS.nuxt,
    { "~/*": ["app/*", "*"], "@/*": ["app/*", "*"], "~~/*": ["*"], "@@/*": ["*"], "#shared/*": ["shared/*"] },
  ],
];

function aliasesIn(
  root: string,
  paths: string[],
  name: RegExp,
  read: (folder: string, text: string) => Alias[],
): Alias[] {
  return paths
    .filter((path) => name.test(path))
    .sort((a, b) => b.length - a.length)
    .flatMap((path) => {
      const file = readWorktreeFile(root, path, MAX_BYTES);
      return "text" in file && file.text.split(/[[{]/, MAX_BRACKETS).length < MAX_BRACKETS
        ? read(posix.dirname(path), file.text)
        : [];
    });
}

function expand(aliases: Alias[], name: string, from: string): string[] {
  const matches = ({ within, pattern }: Alias): boolean => {
    const star = pattern.indexOf("*");
    if (
      star < 0
        ? name !== pattern
        : !name.startsWith(pattern.slice(0, star)) || !name.endsWith(pattern.slice(star + 1))
    )
      return false;
    return within === "." || from.startsWith(`${within}/`);
  };
  return aliases.filter(matches).flatMap(({ pattern, targets }) => {
    const star = pattern.indexOf("*");
    const rest = name.slice(star, name.length - (pattern.length - star - 1));
    return star < 0 ? targets : targets.map((target) => target.split("*").join(rest));
  });
}

/** What an import through this alias must say to reach the file, if that is not the file's own name or its folder's. */
function nameThrough({ pattern, targets }: Alias, path: string): string[] {
  return targets.flatMap((target) => {
    const [before = "", after] = target.split("*");
    if (after === undefined) return moduleFiles(target).includes(path) ? pattern.replace("*", " ") : [];
    const isPlain = /^$|\/$/.test(before) && /^$|^\.[^/]*$/.test(after);
    return !isPlain && path.startsWith(before) ? (path.slice(before.length).match(/[^\W_]+/)?.[0] ?? "") : [];
  });
}

export interface ImportAliases {
  /** The files that a bare import in JavaScript or Dart can mean. */
  files(name: string, from: string): string[];
  /** The folders that an import in Go can mean. */
  folders(name: string): string[];
  /** The names, other than its own, by which a bare import can mean a file. */
  namesOf(path: string): string[];
}

export function readAliases(root: string, paths: string[]): ImportAliases {
  const scripts = [
    ...aliasesIn(root, paths, MANIFESTS.compiler, (folder, text) =>
      compilerAliases(folder, objectOf(parse(text))),
    ),
    ...aliasesIn(root, paths, MANIFESTS.package, (folder, text) =>
      packageAliases(folder, objectOf(parse(text))),
    ),
    ...FRAMEWORKS.flatMap(([config, own]) =>
      aliasesIn(root, paths, config, (folder) =>
        compilerAliases(folder, { compilerOptions: { paths: own } }),
      ),
    ),
    ...aliasesIn(root, paths, MANIFESTS.dart, dartAliases),
  ];
  const modules = aliasesIn(root, paths, MANIFESTS.module, moduleAliases);
  return {
    files: (name, from) => expand(scripts, name, from).flatMap(moduleFiles),
    folders: (name) => expand(modules, name, ""),
    namesOf: (path) => scripts.flatMap((alias) => nameThrough(alias, path)),
  };
}
