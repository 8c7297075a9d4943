// Finds the uses of a symbol under other names: those that imports give it, and those that a language derives.
import type { CodeFile } from "./code-file.ts";
import { type Declaration, isNamedAsOwner } from "./declarations.ts";
import { ownerOf } from "./resolve/identity.ts";
import { isDeclaration, type Resolver } from "./resolve/meaning.ts";
import { imported } from "./resolve/modules.ts";
import { isCalled } from "./resolve/names.ts";
import { isConstructorName, Judge } from "./verdict.ts";

export interface Occurrence {
  file: CodeFile;
  at: number;
}

export interface FileFinder {
  withWord(word: string): CodeFile[];
  importersOf(file: CodeFile): CodeFile[];
}

const IN_IMPORT = /\b(?:use|import)\s[^;\n]{0,500}|\buse\s[^;]{0,2000}/;
const AS = /\w+\s+as\s+/;
const ATTRIBUTE_START = /[[,]\s*/;
const TAG_START = /</;

const occurrencesIn = (files: CodeFile[], name: string): Occurrence[] =>
  files.flatMap((file) => file.occurrencesOf(name).map((at) => ({ file, at })));

const certainUses = (judge: Judge, name: string, files: CodeFile[]): Occurrence[] =>
  occurrencesIn(files, name).filter(({ file, at }) => judge.verdictAt(file, at, name) === "certain");

/** A constructor is called by the name of its class. */
export function constructorCalls(resolver: Resolver, target: Declaration, find: FileFinder): Occurrence[] {
  const isConstructor = isConstructorName(target.name) || isNamedAsOwner(target);
  const type = isConstructor ? ownerOf(resolver, target) : undefined;
  if (!isDeclaration(type)) return [];
  const uses = certainUses(new Judge(resolver, [type]), type.name, find.withWord(type.name));
  return uses.filter(({ file, at }) => isCalled(file, at + type.name.length));
}

/** In C#, `[Audit]` uses `AuditAttribute`. */
export function attributeUses({ file, name, kind }: Declaration, find: FileFinder): Occurrence[] {
  const short =
    file.dialect.family === "c#" && kind === "type" ? name.match(/^(\w+)Attribute$/)?.[1] : undefined;
  return (short ? occurrencesIn(find.withWord(short), short) : []).filter(
    (it) =>
      it.file.dialect === file.dialect &&
      it.file.isAfter(it.at, ATTRIBUTE_START) &&
      it.file.brackets.around(it.at)?.char === "[",
  );
}

/** In Vue, `<my-button>` uses `MyButton`. `files` are those that use it by that name too. */
export function tagUses(name: string, files: CodeFile[]): Occurrence[] {
  const tag = name.replace(/(?<=\w)[A-Z]/g, "-$&").toLowerCase();
  const components = tag.includes("-") ? files.filter(({ dialect }) => dialect.hasMarkup) : [];
  return occurrencesIn(components, tag).filter(({ file, at }) => file.isAfter(at, TAG_START));
}

/** Follows `use cart::total as sum` in the languages whose imports are not resolved one by one. */
export function renamedUses({ file, at }: Occurrence): Occurrence[] {
  const aliasAt = file.dialect.imports ? undefined : file.skip(at, AS);
  if (aliasAt === undefined || !file.isAfter(at, IN_IMPORT)) return [];
  return occurrencesIn([file], file.nameAt(aliasAt)).filter((it) => file.receiverEnd(it.at) === undefined);
}

/** Follows imports and exports that give the target another name. `files` are those that have `name`. */
export function aliasUses(
  resolver: Resolver,
  judge: Judge,
  name: string,
  files: CodeFile[],
  find: FileFinder,
): Occurrence[] {
  const queue = [{ name, files }];
  const seen = new Set<string>();
  const uses: Occurrence[][] = [];
  for (const known of queue) {
    for (const file of known.files) {
      for (const entry of file.imports) {
        const { as, isExport } = entry;
        // In CommonJS, a required module stands for its default export.
        const isRenamed = (entry.name ?? "default") === known.name && as !== known.name && as !== name;
        if (!isRenamed || seen.has(`${file.path} ${as}`) || !judge.isTarget(imported(resolver, file, entry)))
          continue;
        seen.add(`${file.path} ${as}`);
        const isShared = isExport || file.path.endsWith("__init__.py");
        const users = as === "default" ? find.importersOf(file) : isShared ? find.withWord(as) : [file];
        queue.push({ name: as, files: users });
        uses.push(certainUses(judge, as, users));
      }
    }
  }
  return uses.flat();
}
