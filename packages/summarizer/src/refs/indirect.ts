// Finds the uses of a symbol under other names: those that imports give it, and for a constructor its class's.
import { posix } from "node:path";
import { modulePath } from "../search/path-signal.ts";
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

/** Finds the files that have a word. */
type FileFinder = (word: string) => CodeFile[];

const certainUses = (judge: Judge, name: string, files: CodeFile[]): Occurrence[] =>
  files.flatMap((file) =>
    file
      .occurrencesOf(name)
      .flatMap((at) =>
        Date.now() < file.deadline && judge.verdictAt(file, at, name) === "certain" ? { file, at } : [],
      ),
  );

const isConstructor = (target: Declaration): boolean =>
  target.ownerAt !== undefined && (isConstructorName(target.name) || isNamedAsOwner(target));

export function constructorCalls(
  resolver: Resolver,
  target: Declaration,
  filesWith: FileFinder,
): Occurrence[] {
  const type = isConstructor(target) ? ownerOf(resolver, target) : undefined;
  if (!isDeclaration(type)) return [];
  const uses = certainUses(new Judge(resolver, [type]), type.name, filesWith(type.name));
  return uses.filter(({ file, at }) => isCalled(file, at + type.name.length));
}

/** `files` are those that have `name`. */
export function aliasUses(
  resolver: Resolver,
  judge: Judge,
  name: string,
  files: CodeFile[],
  filesWith: FileFinder,
): Occurrence[] {
  const queue = [{ name, files }];
  const seen = new Set<string>();
  const uses: Occurrence[][] = [];
  for (const known of queue) {
    for (const file of known.files) {
      for (const entry of file.imports) {
        const { as, isExport } = entry;
        if (entry.name !== known.name || as === known.name || as === name || seen.has(`${file.path} ${as}`))
          continue;
        seen.add(`${file.path} ${as}`);
        if (!judge.isTarget(imported(resolver, file, entry))) continue;
        // A default export has no name, so its importers are found by that of its file.
        const word = as === "default" ? posix.basename(modulePath(file.path)) : as;
        const users = isExport || file.path.endsWith("__init__.py") ? filesWith(word) : [file];
        queue.push({ name: as, files: users });
        uses.push(certainUses(judge, as, users));
      }
    }
  }
  return uses.flat();
}
