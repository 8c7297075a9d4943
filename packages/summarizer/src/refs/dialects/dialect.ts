// What `refs` knows of a family of languages. All patterns are matched in masked code.
import type { Bracket } from "../../syntax/brackets.ts";
import type { MaskedCode } from "../../syntax/masked-code.ts";

/** Where a name stands. A "statement" is in no brackets, and "type" is directly in the body of a class or the like. */
export type Position = "statement" | "type" | "enum" | "parameters" | "parentheses" | "braces" | "list";

/** One way to declare a name. Every condition that is given must hold. */
export interface DeclarationRule {
  /** A "label" is an object's key or a named argument, which no other code can use by that name alone. */
  kind: "type" | "function" | "value" | "label";
  before?: RegExp;
  after?: RegExp;
  within?: Position[];
  when?(code: MaskedCode, at: number, name: string): boolean;
  /** Set if the name is visible only in its own statement and that one's block, as a loop's variable is. */
  isStatementScoped?: true;
  /** Set if this declares a member of the type around it, although it is not directly in that type's body. */
  isMember?: true;
}

/** A name that a file imports, or exports under another name. */
export interface Import {
  /** The module as it is written. Without one, `name` is a name of this file. */
  from?: string;
  /** The name in that module, "*" for all of its names, or `undefined` for the module itself. */
  name?: string;
  /** The name that it gets. */
  as: string;
  /** An offset in its statement, outside any brackets of its own. */
  at: number;
  /** Where `name` and `as` are written. */
  offsets: number[];
  /** Set if only other files see it by that name. */
  isExport?: boolean;
}

export interface Dialect {
  /** Files of one family can use each other's names. */
  family: string;
  /** The first rule that fits counts. */
  declarations: DeclarationRule[];
  /** Finds each type's header, and ends with its name. Without braces, it finds functions too, as the group `def`. */
  headers: RegExp;
  /** Set if bodies are marked by indentation, and a variable belongs to its function. */
  isIndented?: true;
  /** Matches up to and including a bracket that only groups declarations, which stay visible outside it. */
  group?: RegExp;
  /** Finds the names in a type's body whose members it takes over, such as the embedded types of Go. */
  includes?: RegExp;
  isParameterList(code: MaskedCode, parentheses: Bracket): boolean;
  /** Whether the brackets take a value apart, as in `const { a } = b`. */
  isPattern?(code: MaskedCode, bracket: Bracket): boolean;
  /** Matches what stands between a receiver and its member. */
  accessor: RegExp;
  /** Matches the words for the current object or class. */
  self: RegExp;
  /** Set if a method can use its class's members without a receiver. */
  hasImplicitSelf?: true;
  /** Matches up to and including the brace of a block in which `this` is another object. */
  changesSelf?: RegExp;
  /** Set if the file has markup, which uses a component's members without a receiver. */
  hasMarkup?: true;
  /** Set if a type's members can be declared in other files than the type. */
  hasOpenTypes?: true;
  /** Set if a top-level name can be declared in several files: a prototype in C, or a partial class. */
  hasPrototypes?: true;
  /** Set if a function can use a local name that is declared further down. */
  isHoisting?: true;
  /** Matches from the end of a variable's name to the start of its type. */
  trailingType?: RegExp;
  /** Matches from the end of a function's parameters to the start of its result's type. */
  resultType?: RegExp;
  /** Matches a type that stands before the name that it declares. */
  leadingType?: RegExp;
  /** Matches from a loop's variable to what the loop runs over. */
  loopsOver?: RegExp;
  /** Characters that make another name when they stand before or after one. */
  affixes?: { before: string; after: string };
  /** Set for the languages in which a file sees only what it imports, or in Go what its package has. */
  imports?(code: MaskedCode, text: string): Import[];
  /** For a method that names its type itself, finds the offset of that name. */
  ownerAt?(code: MaskedCode, at: number): number | undefined;
  /** Whether a name without a receiver is one of the language's own. `isDeclared` says if the file declares it too. */
  isBuiltin?(code: MaskedCode, at: number, name: string, isDeclared: boolean): boolean;
  /** Matches the methods of the standard interfaces that a type implements without saying so. */
  standardMethods?: RegExp;
  /** Puts back the strings that are code, such as a type in quotes. */
  unmask?(code: string, text: string): string;
}

/** A comma in `Map<K, V>` does not separate declarations. */
export const notInAngles = (code: MaskedCode, at: number): boolean => code.anglesAround(at) === undefined;

/** Returns the contents of the string that starts at `at`, which the masked code lacks. */
export const stringAt = ({ code }: MaskedCode, text: string, at: number): string =>
  text.slice(at + 1, code.indexOf('"', at + 1));

/** The source of a pattern for a name, which can have letters of any script. */
export const WORD = String.raw`[\w$\u00c0-\uffff]+`;

const LIST_ITEM = new RegExp(String.raw`(?:\btype\s+)?(${WORD}|\*)(?:(?:\s+as\s+|\s*:\s*)(${WORD}))?`, "g");

/** Reads a list such as `a, b as c` that stands at `offset`. */
export const importList = (
  list: string,
  offset: number,
  rest: Pick<Import, "from" | "isExport" | "at">,
): Import[] =>
  Array.from(list.matchAll(LIST_ITEM), ({ 0: item, 1: name = "", 2: as = name, index }) => ({
    ...rest,
    name,
    as,
    offsets: [item.search(/^type\s+(?!as\b)/) === 0 ? item.indexOf(name, 4) : 0, item.length - as.length].map(
      (at) => offset + index + at,
    ),
  }));
