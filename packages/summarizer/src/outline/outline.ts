import type { ImportRef } from "../languages/import-ref.ts";

/** A definition in a file, or a heading. Lines count from 1, and `end` is the last of them. */
export interface CodeSymbol {
  name: string;
  kind: string;
  start: number;
  end: number;
  isPublic: boolean;
  /** How many symbols enclose it. */
  depth: number;
  /** The class, function or variable that it belongs to. */
  owner?: string;
  /** Set for a setter, and for a symbol inside a function or a value. Another symbol of the same name comes first. */
  isNested?: true;
  /** Set for a nested symbol whose name means nothing outside the function that it stands in. */
  isLocal?: true;
  /** Where the comments and attributes above it begin. */
  docStart?: number;
  /** Parameters and result, as written. */
  signature?: string;
}

/** The structure of a file, derived from its text alone. */
export interface Outline {
  language: string;
  lines: number;
  /** A sentence quoted from the file's own docs. */
  purpose: string | null;
  symbols: CodeSymbol[];
  reexports: string[];
  imports: ImportRef[];
  namespace?: string;
  /** Risky things that the code does, such as "runs commands". */
  sensitive: string[];
  hasErrors: boolean;
}

/** Converts carriage returns to line feeds, but only in a file that has no line feed at all. */
export const withLineFeeds = (text: string): string =>
  text.includes("\n") ? text : text.replaceAll("\r", "\n");

export function countLines(saved: string): number {
  const text = withLineFeeds(saved);
  let count = text === "" || text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

export const emptyOutline = (language: string, text: string): Outline => ({
  language,
  lines: countLines(text),
  purpose: null,
  symbols: [],
  reexports: [],
  imports: [],
  sensitive: [],
  hasErrors: false,
});

export const fullName = ({ owner, name }: Pick<CodeSymbol, "owner" | "name">): string =>
  owner ? `${owner}.${name}` : name;

/** Nothing can import or call a heading, a test's title or a setter by that name. */
export const isDefinition = ({ kind }: CodeSymbol): boolean =>
  kind !== "heading" && kind !== "test" && kind !== "setter";

/** An `impl` block or an extension only adds to a type that is defined elsewhere. */
export const definesName = (symbol: CodeSymbol): boolean => isDefinition(symbol) && symbol.kind !== "impl";

/** The `total` of `Cart.total`. */
export const lastPart = (name: string): string => name.slice(name.lastIndexOf(".") + 1);

/** Whether a dotted name is `ending`, or ends in it: `shop.Cart.total` ends in `Cart.total`, but not in `art.total`. */
export const endsInName = (name: string, ending: string): boolean => `.${name}`.endsWith(`.${ending}`);

/** Of symbols that a name can mean, keeps the nested ones only if there is no other. */
export function preferOuter<Named extends Pick<CodeSymbol, "isNested">>(symbols: Named[]): Named[] {
  const outer = symbols.filter(({ isNested }) => !isNested);
  return outer.length > 0 ? outer : symbols;
}

/** Lists the names that a file exports, re-exports included. */
export function exportsOf({ language, symbols, reexports }: Outline): string[] {
  // Ruby's outer modules are only namespaces.
  const isOuter = ({ owner, kind }: CodeSymbol): boolean =>
    !owner || (language === "ruby" && /^(?:class|module)$/.test(kind));
  const own = symbols.filter((symbol) => symbol.isPublic && isOuter(symbol) && isDefinition(symbol));
  return [...new Set([...own.map(fullName), ...reexports])];
}

export const dependenciesOf = ({ imports }: Outline): string[] => [
  ...new Set(imports.map(({ from }) => from)),
];
