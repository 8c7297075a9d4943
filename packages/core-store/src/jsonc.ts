import {
  createScanner,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { LorepinError } from "./errors.ts";

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split("\n").length;

const MAX_DEPTH = 100;

/** Parsers recurse, so the depth is counted before one starts. */
function requireShallow(json: string, name: string): void {
  const scanner = createScanner(json, true);
  for (let depth = 0; scanner.getPosition() < json.length; ) {
    scanner.scan();
    const first = json[scanner.getTokenOffset()];
    if (first === "{" || first === "[") depth++;
    else if (first === "}" || first === "]") depth = Math.max(0, depth - 1);
    if (depth > MAX_DEPTH)
      throw new LorepinError("BAD_FILE", `${name} is nested over ${MAX_DEPTH} levels deep.`, {
        hint: "Flatten it.",
      });
  }
}

/** Parses a settings file: one JSON object, which may have comments and trailing commas. Blank gives `undefined`. */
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
  const problem = first
    ? printParseErrorCode(first.error)
        .replace(/(?<=.)[A-Z]/g, " $&")
        .toLowerCase()
    : "an object is expected";
  throw new LorepinError(
    "BAD_FILE",
    `${file} is not valid at line ${lineAt(text, first?.offset ?? 0)} (${problem}).`,
    {
      hint: "Mend it and try again; it was left as it is.",
    },
  );
}

export function parseJsoncValue(text: string, file: string): unknown {
  const tree = parseJsonc(text, file, { mayBeList: true });
  return tree && getNodeValue(tree);
}
