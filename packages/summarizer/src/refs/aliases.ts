// Finds the other names under which a symbol is used.
import { posix } from "node:path";
import { modulePath } from "../search/path-signal.ts";
import type { CodeFile } from "./code-file.ts";
import { type Declaration, nameAt } from "./declarations.ts";
import { ownerOf } from "./resolve/identity.ts";
import { isDeclaration, type Resolver } from "./resolve/meaning.ts";
import { imported } from "./resolve/modules.ts";
import type { Judge } from "./verdict.ts";

export interface Alias {
  name: string;
  /** Set if only this file can use the name. */
  file?: CodeFile;
}

const CONSTRUCTOR = /^(?:__init__|__construct|constructor|init)$/;

/** Returns the class that a constructor builds, since calls name that. */
export function constructedBy(resolver: Resolver, target: Declaration): Declaration | undefined {
  const { file, name, ownerAt } = target;
  const isConstructor =
    ownerAt !== undefined &&
    (CONSTRUCTOR.test(name) || (file.dialect.typeBefore && nameAt(file, ownerAt) === name));
  const owner = isConstructor ? ownerOf(resolver, target) : undefined;
  return isDeclaration(owner) ? owner : undefined;
}

/** Lists the names that these files import or export the target as. `filesWith` finds the files that have a word. */
export function aliasesOf(
  resolver: Resolver,
  judge: Judge,
  name: string,
  files: CodeFile[],
  filesWith: (word: string) => CodeFile[],
): Alias[] {
  return files.flatMap((file) =>
    file.imports
      .filter((it) => it.name === name && it.as !== name && judge.isTarget(imported(resolver, file, it)))
      .flatMap(({ as, isExport }): Alias[] => {
        if (as !== "default")
          return [{ name: as, file: isExport || file.path.endsWith("__init__.py") ? undefined : file }];
        // A default export has no name, so its importers are found by that of its file.
        const importers = filesWith(posix.basename(modulePath(file.path)));
        return aliasesOf(resolver, judge, "default", importers, () => []);
      }),
  );
}
