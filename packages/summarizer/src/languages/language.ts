// Definitions are found by node type. Tree-sitter's tag queries visit the whole tree, and the grammars' package has none.
import { posix } from "node:path";
import type { Node } from "web-tree-sitter";
import type { ImportRef, ImportRules } from "./import-ref.ts";

export interface Definition {
  name: string;
  kind: string;
  body?: Node | null;
  /** The node with its parameters and body, if that is not the defining node. */
  callable?: Node | null;
  /** The offsets of its parameters and result, if the grammar has no fields for them. */
  parameters?: { from: number; to: number };
  /** All its nodes in order, if the grammar has no one node for the whole of it. */
  siblings?: Node[];
  /** Its own declarator, when one node defines several names. */
  part?: Node;
  /** The class of a method that is defined outside the class body. */
  owner?: string;
  /** Overrules the language's `isPublic`. */
  isPublic?: boolean;
}

/** A definition inside a function or a value. */
export interface NestedDefinition extends Definition {
  /** The node whose lines count as its own, if that is not the defining node. */
  statement?: Node;
  isLocal?: true;
}

/** Extracts a node's definitions. A string is short for one definition of that kind, named by the `name` field. */
export type DefinitionRule = string | ((node: Node, parent: Definition | undefined) => Definition[]);

/** An exported name, or a local definition that is exported under another name. */
export type ExportedName = string | { local: string };

export interface DefinitionSite {
  node: Node;
  name: string;
  parent: Definition | undefined;
  modifiers(): string;
}

/** Everything that Lorepin knows about one language. */
export interface Language extends ImportRules {
  name: string;
  /** The grammar for each file extension. */
  grammars: Record<string, string>;
  /** Matches files without an extension, such as `Rakefile`. */
  fileNames?: RegExp;
  /** Matches the shebang line of a script without an extension. */
  interpreters?: RegExp;
  /** The rule for each node type that defines something. */
  definitions: Record<string, DefinitionRule>;
  /** Node types whose children count as if they stood directly in the parent, such as namespaces. */
  groups?: string[];
  /** Node types that only add to the one definition in them, such as decorators. */
  wrappers?: string[];
  /** Finds a body with definitions inside a node that the walk would not enter, such as a macro call. */
  embedded?: Record<string, (node: Node) => Node | undefined>;
  /** How to find the functions inside functions, the methods of objects, and setters. */
  nested?: {
    /** A body is not blanked if this matches one of its lines. */
    hint: RegExp;
    /** Matches the header of a body that is blanked whatever its lines are. */
    exceptIn?: RegExp;
    /** If set, this matches at the keyword of each nested definition. If it matches others, its group has their name. */
    keyword?: RegExp;
    /** The rule for each node type, wherever the node stands. */
    definitions: Record<string, (node: Node) => NestedDefinition[]>;
  };
  isPublic(place: DefinitionSite): boolean;
  /** For each node type, finds the names that it exports without defining them. */
  exports?: Record<string, (node: Node) => ExportedName[]>;
  /** For a file that holds more than code, returns only the code, on the lines that it has in the file. */
  codeIn?(text: string): string;
  /** Set if notes could be anchored to such a file before it had a grammar. Its fingerprint stays that of its text. */
  hasTextFingerprint?: true;
  /** Rewrites lines that would mislead the grammar, keeping the line numbers. */
  prepare?(lines: string[]): string[];
  /** Matches the start of a line that is unindented although it stands inside a class. */
  label?: RegExp;
  /** How the first release read the language. Notes from then hold the fingerprints that this gives. */
  firstRelease?: Pick<Language, "prepare" | "label">;
  /** A match counts unless it starts in a comment or a string. */
  imports: { pattern: RegExp; read(match: RegExpExecArray): ImportRef[] };
  /** Matches a namespace declaration, with the name in the first group. */
  namespace?: RegExp;
  /** For languages whose docs are inside a file or definition, as in Python. The last group is the text. */
  docstrings?: { ofFile: RegExp; ofDefinition: RegExp };
  /** Matches the header (joined into one line) of a body that holds no symbols and need not be parsed. */
  blankableHeader?: RegExp;
  /** Matches a whole line that defines nothing, such as an import, and gives a shorter statement to stand for it. */
  blankableLine?: { pattern: RegExp; placeholder: string };
  /** Matches a line that counts as a comment. The default is a line that starts with `//`. */
  lineComment?: RegExp;
  /** The quotes of strings that can span lines. The default is the double quote. */
  multilineQuotes?: string[];
  /** Set if imports name a whole folder or namespace instead of a file. */
  importScope?: "folder" | "namespace";
}

export const field = (node: Node | null | undefined, name: string): Node | null =>
  node?.childForFieldName(name) ?? null;

export const childrenOfType = (node: Node | null, ...types: string[]): Node[] =>
  node?.namedChildren.filter((child) => types.includes(child.type)) ?? [];

export const named = (
  name: Node | null | undefined,
  kind: string,
  more?: Partial<NestedDefinition>,
): NestedDefinition[] => {
  const text = name?.text;
  return text ? [{ name: text, kind, ...more }] : [];
};

/** A definition whose name means nothing outside the function that it stands in. */
export const local: typeof named = (name, kind, more) => named(name, kind, { ...more, isLocal: true });

/** A setter is a member of its property: `Cart.total.setter`. The property's own name means both accessors. */
export const SETTER: NestedDefinition = { name: "setter", kind: "setter" };

/** A rule for a class or the like, whose members are listed too. */
export const container =
  (kind: string): DefinitionRule =>
  (node) =>
    named(field(node, "name"), kind, { body: field(node, "body") });

/** The offsets of a node's children from the first of the type `first`, up to one whose type matches `after`. */
export function parametersOf({ children }: Node, first: string, after: RegExp): Definition["parameters"] {
  const start = children.findIndex(({ type }) => type === first);
  const end = children.findIndex(({ type }, index) => index > start && after.test(type));
  const [from, to] = [children[start]?.startIndex, children.at(end < 0 ? -1 : end - 1)?.endIndex];
  return from === undefined || to === undefined ? undefined : { from, to };
}

/** Builds `Language.imports` from a pattern whose matched group is the imported path. */
export const importsBy = (pattern: RegExp): Language["imports"] => ({
  pattern,
  read: ([, ...groups]) => groups.flatMap((from) => (from ? [{ from }] : [])),
});

export function siblingPath(from: string, path: string): string {
  return posix.join(posix.dirname(from), path);
}

/** Matches a function header in C-like languages: a parameter list, and no keyword that starts a type. */
export const BRACED_FUNCTION =
  /^(?!.*\b(?:class|struct|record|interface|enum|union|namespace|extern)\b).*\)[\w\s,.]*\{$/;

/** Caches `make` for each class body, since every member of the body asks for the same result. */
export function cachePerBody<Value>(make: (body: Node) => Value): (body: Node) => Value {
  const trees = new WeakMap<object, Map<number, Value>>();
  return (body) => {
    const known = trees.get(body.tree) ?? new Map<number, Value>();
    trees.set(body.tree, known);
    if (!known.has(body.id)) known.set(body.id, make(body));
    return known.get(body.id) as Value;
  };
}

/** The last of a body's labels, such as `private`, that stands above a member. */
export function labelAbove(labels: AccessLabel[], { startIndex }: Node): string | undefined {
  return labels.findLast(({ at }) => at < startIndex)?.text;
}

interface AccessLabel {
  at: number;
  text: string;
}

export const labelsOf = (nodes: Node[]): AccessLabel[] =>
  nodes.map(({ startIndex: at, text }) => ({ at, text }));

/** Returns the start of a node's text, so that end-anchored patterns stay fast on huge nodes. */
export const textStart = (node: Node | null): string | undefined => node?.text.slice(0, 2000);
