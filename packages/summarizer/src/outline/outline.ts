/** A definition in a file, or a heading. Lines count from 1, and `end` is the last of them. */
export interface CodeSymbol {
  name: string;
  kind: string;
  start: number;
  end: number;
  isPublic: boolean;
  /** How many of the symbols before it enclose it. */
  depth: number;
  /** The class, or the like, that it belongs to. */
  owner?: string;
  /** Where the comments and attributes above it begin. */
  docStart?: number;
  /** Parameters and result, as written. */
  signature?: string;
}

export interface Import {
  from: string;
  /** Only where a name can be a file of its own, or in Go, the name that the package goes by. */
  names?: string[];
}

/** What a file's text alone says about it. */
export interface Outline {
  language: string;
  lines: number;
  /** In the words of the file's own docs. */
  purpose: string | null;
  /** In the order of the file. */
  symbols: CodeSymbol[];
  /** Names that it exports and does not define. */
  reexports: string[];
  imports: Import[];
  namespace?: string;
  /** Such as "runs commands". */
  sensitive: string[];
  hasErrors: boolean;
}

/** In a file without any line feed, carriage returns end the lines. */
export const withLineFeeds = (text: string): string =>
  text.includes("\n") ? text : text.replaceAll("\r", "\n");

export function countLines(saved: string): number {
  const text = withLineFeeds(saved);
  let count = text === "" || text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

export const bareOutline = (language: string, text: string): Outline => ({
  language,
  lines: countLines(text),
  purpose: null,
  symbols: [],
  reexports: [],
  imports: [],
  sensitive: [],
  hasErrors: false,
});

export const fullName = ({ owner, name }: CodeSymbol): string => (owner ? `${owner}.${name}` : name);

/** Headings and test titles are prose, which nothing can import or call. */
export const isDefinition = ({ kind }: CodeSymbol): boolean => kind !== "heading" && kind !== "test";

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
