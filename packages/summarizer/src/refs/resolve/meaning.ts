// What a name or an expression can stand for. `undefined` means that it is not known.
import type { ImportPaths } from "../../graph/import-paths.ts";
import type { PlacedSymbol } from "../../names/definitions.ts";
import type { CodeFile } from "../code-file.ts";
import type { Declaration } from "../declarations.ts";

/** Something that is not defined in the repository: a literal, a builtin or a part of a dependency. */
export interface External {
  kind: "external";
  /** The import that led to no file. It may be an alias that only a bundler knows. */
  from?: string;
  /** For a generic type or an array, what it holds. */
  element?(): Meaning;
  /** Set for a member of a generic type, whose own type may be one of ours. */
  isOpaque?: true;
  /** Set if our own code names this type, so that it is sure to be the result of a call. */
  isWritten?: true;
}

export interface Module {
  kind: "module";
  path: string;
}

/** A Go package. */
export interface Package {
  kind: "package";
  folders: string[];
}

export type Meaning = Declaration | External | Module | Package | undefined;

/** In Java, a method and a field can have the same name. */
export type MemberUse = "call" | "field";

export const EXTERNAL: External = { kind: "external" };

export const isDeclaration = (meaning: Meaning): meaning is Declaration =>
  meaning !== undefined && "at" in meaning;

/** Names, members and types are found through each other, so their modules call each other through this. */
export interface Resolver {
  readonly paths: ImportPaths;
  open(path: string): CodeFile | undefined;
  /** The index's definitions of a name, in one family of languages. */
  definitions(name: string, family: string): PlacedSymbol[];
  /** What the name at an offset refers to. With `wantsType`, a type is preferred to a value of the same name. */
  nameAt(file: CodeFile, at: number, options?: { name?: string; wantsType?: boolean }): Meaning;
  memberOf(receiver: Meaning, name: string, wantsType?: boolean, use?: MemberUse): Meaning;
  /** The type of a variable or of a function's result. A type, a module and the like are their own. */
  typeOf(meaning: Meaning, options?: { receiver?: Meaning; index?: number }): Meaning;
  /** The type of the expression that ends at an offset. `index` chooses among the results of a Go function. */
  typeBefore(file: CodeFile, end: number, index?: number): Meaning;
  basesOf(type: Declaration): Meaning[];
}
