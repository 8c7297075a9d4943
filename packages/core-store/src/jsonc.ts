import {
  createScanner,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { badFile } from "./errors.ts";

/** The number of the line that holds an offset, counted from 1. */
export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split("\n").length;

const MAX_DEPTH = 100;
export const FIX_FILE = "Fix it and try again; it was left as it is.";

const inWords = (camelCase: string): string => camelCase.replace(/(?<=.)[A-Z]/g, " $&").toLowerCase();

/** Parsers recurse, so the depth is counted before one starts. */
function requireShallow(json: string, name: string): void {
  const scanner = createScanner(json, true);
  for (let depth = 0; scanner.getPosition() < json.length; ) {
    scanner.scan();
    const first = json[scanner.getTokenOffset()];
    if (first === "{" || first === "[") depth++;
    else if (first === "}" || first === "]") depth = Math.max(0, depth - 1);
    if (depth > MAX_DEPTH) throw badFile(`${name} is nested over ${MAX_DEPTH} levels deep.`, "Flatten it.");
  }
}

/** Parses one JSON object, which may have comments and trailing commas. Returns `undefined` for a blank text. */
export function parseJsonc(text: string, file: string, { mayBeList = false } = {}): Node | undefined {
  requireShallow(text, file);
  const errors: ParseError[] = [];
  // A space in place of a byte order mark keeps every offset.
  const tree = parseTree(text.replace(/^\ufeff/, " "), errors, {
    allowTrailingComma: true,
    allowEmptyContent: true,
  });
  const [first] = errors;
  if (!first && (!tree || tree.type === "object" || (mayBeList && tree.type === "array"))) return tree;
  const problem = first ? inWords(printParseErrorCode(first.error)) : "an object is expected";
  throw badFile(`${file} is not valid at line ${lineAt(text, first?.offset ?? 0)} (${problem}).`, FIX_FILE);
}

/** Like `parseJsonc`, but accepts a list too, and returns the value instead of its syntax tree. */
export function parseJsoncValue(text: string, file: string): unknown {
  const tree = parseJsonc(text, file, { mayBeList: true });
  return tree && getNodeValue(tree);
}
