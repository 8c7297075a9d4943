import { posix } from "node:path";
import type { Node } from "web-tree-sitter";
import type { Import } from "../outline/outline.ts";

/** A definition that a node makes. */
export interface Found {
  name: string;
  kind: string;
  /** Holds its members. */
  body?: Node | null;
  /** Has its parameters and body, if the node itself does not. */
  callable?: Node | null;
  /** Its own part of a node that defines several. */
  part?: Node;
  /** For one that stands outside its class. */
  owner?: string;
  /** Overrules the language's `isPublic`. */
  isPublic?: boolean;
}

/** A node that is named by its `name` field needs only its kind. */
export type Rule = string | ((node: Node, parent: Found | undefined) => Found[]);

/** A name, or a definition of the file that goes out under another. */
export type Exported = string | { local: string };

export interface Place {
  node: Node;
  name: string;
  parent: Found | undefined;
  /** What stands in the node before the name, such as its modifiers. */
  lead(): string;
}

/** All that Lorepin knows about one language. */
export interface Language {
  name: string;
  /** By extension, the grammar that reads it. */
  grammars: Record<string, string>;
  /** Files that go by their whole name. */
  fileNames?: RegExp;
  /** Programs that a script without an extension names in its first line. */
  interpreters?: RegExp;
  /** By node type. */
  definitions: Record<string, Rule>;
  /** Node types whose children count as standing in their place. */
  groups?: string[];
  /** Node types that only add to the one definition in them, such as decorators. */
  wrappers?: string[];
  /** A part of a node that the grammar leaves unread, and that holds definitions. */
  embedded?: Record<string, (node: Node) => Node | undefined>;
  isPublic(place: Place): boolean;
  /** By node type, what it exports without defining it. */
  exports?: Record<string, (node: Node) => Exported[]>;
  /** Rewrites lines that would mislead the grammar, each in its place. */
  prepare?(lines: string[]): string[];
  /** A match counts unless it starts in a comment or a string. */
  imports: { pattern: RegExp; read(match: RegExpExecArray): Import[] };
  /** The declared namespace is the first group. */
  namespace?: RegExp;
  /** Where docs stand inside a file or a definition, and not above it. The last group is their text. */
  docstrings?: { ofFile: RegExp; ofDefinition: RegExp };
  /** What need not be parsed: the header, joined and trimmed, of a body that holds no symbols. */
  opaque?: RegExp;
  /** A line that counts as a comment, if not just one that starts with `//`. */
  aside?: RegExp;
  /** What opens and closes a string that can span lines, if not a double quote. */
  longQuotes?: string[];
  /** Where an import may lead: lists of paths, of which the first that exists is meant. A first part of ** is any folder. */
  locate?(imported: Import, from: string): string[][];
  /** Imports name a whole folder or namespace, and not a file. */
  sharesNames?: "folder" | "namespace";
}

export const field = (node: Node | null | undefined, name: string): Node | null =>
  node?.childForFieldName(name) ?? null;

export const childrenOfType = (node: Node | null, ...types: string[]): Node[] =>
  node?.namedChildren.filter((child) => types.includes(child.type)) ?? [];

/** A definition, if it has a name. */
export const named = (name: Node | null | undefined, kind: string, more?: Partial<Found>): Found[] =>
  name?.text ? [{ name: name.text, kind, ...more }] : [];

/** A rule for a class or the like, whose members are listed too. */
export const container =
  (kind: string): Rule =>
  (node) =>
    named(field(node, "name"), kind, { body: field(node, "body") });

/** A pattern whose one matched group names what is imported. */
export const importsBy = (pattern: RegExp): Language["imports"] => ({
  pattern,
  read: ([, ...groups]) => groups.flatMap((from) => (from ? [{ from }] : [])),
});

/** A path beside the file `from`. */
export function beside(from: string, path: string): string {
  return posix.join(posix.dirname(from), path);
}

/** In languages where no keyword marks a function: a list of parameters, and nothing that starts a type. */
export const BRACED_FUNCTION =
  /^(?!.*\b(?:class|struct|record|interface|enum|union|namespace|extern)\b).*\)[\w\s,.]*\{$/;

/** Works something out once for each body, though each of its members asks. */
export function perBody<Value>(make: (body: Node) => Value): (body: Node) => Value {
  const trees = new WeakMap<object, Map<number, Value>>();
  return (body) => {
    const known = trees.get(body.tree) ?? new Map<number, Value>();
    trees.set(body.tree, known);
    if (!known.has(body.id)) known.set(body.id, make(body));
    return known.get(body.id) as Value;
  };
}

/** The last of a body's labels, such as `private`, that stands above a member. */
export function labelAbove(labels: Label[], { startIndex }: Node): string | undefined {
  return labels.findLast(({ at }) => at < startIndex)?.text;
}

interface Label {
  at: number;
  text: string;
}

export const labelsOf = (nodes: Node[]): Label[] => nodes.map(({ startIndex: at, text }) => ({ at, text }));

/** The start of a node's text, for patterns that look for its end and would take quadratic time on an enormous one. */
export const headOf = (node: Node | null): string | undefined => node?.text.slice(0, 2000);
