// What a name or an expression can stand for. `undefined` means that it is not known.
import type { ImportPaths } from "../../imports/import-paths.ts";
import type { PlacedSymbol } from "../../names/definitions.ts";
import type { CodeFile } from "../code-file.ts";
import type { Declaration } from "../declarations.ts";

/** Something that is not defined in the repository: a literal, a builtin or a part of a dependency. */
export interface External {
  kind: "external";
  /** The import that led to no file. It may be an alias that only a bundler knows. */
  from?: string;
  /** Set for a type that our own code writes down. */
  typeName?: string;
  /** For a generic type or an array, what it holds. */
  element?(): Meaning;
  /** Set for a member: the type that it was asked of. */
  receiver?: External | Declaration;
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

export const EXTERNAL: External = { kind: "external" };

export const isDeclaration = (meaning: Meaning): meaning is Declaration =>
  meaning !== undefined && "at" in meaning;

/** How a name is used. This chooses between a type and a value, or a method and a field, that share it. */
export type Role = "type" | "call" | "value";

export interface Lookup {
  name: string;
  role: Role;
}

export interface TypeOptions {
  /** What `this` and `Self` stand for in a method's result. */
  receiver?: Meaning;
  /** Which of a Go function's results is meant. */
  index?: number;
}

/** Names, members and types are found through each other, so their modules call each other through this. */
export interface Resolver {
  readonly paths: ImportPaths;
  open(path: string): CodeFile | undefined;
  /** The index's definitions of a name, in one family of languages. */
  definitions(name: string, family: string): PlacedSymbol[];
  /** What the name at an offset refers to. What is not given is read from the code. */
  meaningAt(file: CodeFile, at: number, lookup?: Partial<Lookup>): Meaning;
  memberOf(receiver: Meaning, lookup: Lookup): Meaning;
  /** The type of a variable or of a function's result. A type, a module and the like are their own. */
  typeOf(meaning: Meaning, options?: TypeOptions): Meaning;
  /** The type of the expression that ends at an offset. */
  typeBefore(file: CodeFile, end: number, index?: number): Meaning;
  basesOf(type: Declaration): Meaning[];
  /** A type, its bases, their bases and so on. */
  ancestorsOf(type: Declaration): Meaning[];
  /** Declarations of one symbol, such as overloads, have the same key. */
  keyOf(declaration: Declaration): string;
}
