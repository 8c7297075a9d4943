import { oneWordOf } from "@lorepin/core-store/internal";
import { packageName } from "../../indexing/links.ts";
import type { MaskedCode } from "../../syntax/masked-code.ts";
import { type DeclarationRule, type Dialect, type Import, stringAt } from "./dialect.ts";

function imports(code: MaskedCode, text: string): Import[] {
  return [...code.code.matchAll(/^import\s*(?:\([^()]*\)|.*)/gm)].flatMap(({ 0: statement, index }) =>
    Array.from(statement.slice(6).matchAll(/(?:([\w.]+)[ \t]+)?(" *")/g), (spec): Import => {
      const [{ length }, alias, quoted = ""] = spec;
      const start = index + 6 + spec.index;
      const from = stringAt(code, text, start + length - quoted.length);
      if (alias === ".") return { from, at: index, name: "*", as: "*", offsets: [] };
      return { from, at: index, as: alias ?? packageName({ from }), offsets: alias ? [start] : [] };
    }),
  );
}

const FIRST_IN_LINE = /[\n;({][ \t]*(?:\w+, *)*/;
const BEFORE_TYPE = /(?:, *(?!func\b|chan\b)\w+)*[ \t]+(?:[\w[(]|\*\S|\.\.\.|<-)/;
const RECEIVER = /(?:^|\n)func\s*\([^()]*\)\s*/;
const RECEIVER_TYPE = /\w+(?:\[[^\]]*\])?\s*\)\s*/;
const FUNCTION = /(?:\bfunc\b\s*\w*|[)\]] ?\w*|\n\s*\w+)\s*/;
const STRUCT = /\b(?:struct|interface)\s*/;
const IN_HEADER = /\b(?:if|for|switch|case)\s+(?:\w+, *)*/;

const inBracketsAfter =
  (keyword: RegExp): NonNullable<DeclarationRule["when"]> =>
  (code, at) =>
    code.isAfter(code.brackets.around(at)?.open ?? 0, keyword);

const oneOf = (words: string): RegExp => new RegExp(`^${oneWordOf(words)}$`);

const BUILTIN =
  oneOf(`append bool byte cap clear close copy delete error float(?:32|64) u?int(?:8|16|32|64)? len make max min new
  panic print(?:ln)? recover rune string`);
const STANDARD_METHODS =
  oneOf(`Error Unwrap String Read Write Close Seek Flush WriteString ReadFrom WriteTo Len Less Swap
  ServeHTTP RoundTrip WriteHeader Hijack Deadline Done Err Value (?:Unm|M)arshal(?:JSON|Text|Binary)`);

export const go: Dialect = {
  family: "go",
  declarations: [
    { kind: "function", before: /\bfunc[ \t]+/ },
    { kind: "function", before: RECEIVER, after: /\s*\(/ },
    { kind: "type", before: /\btype[ \t]+/ },
    { kind: "value", before: /\b(?:var|const)[ \t]+(?:\w+, *)*/ },
    { kind: "value", before: IN_HEADER, after: /(?:, *\w+)*\s*:=/, isStatementScoped: true },
    { kind: "value", after: /(?:, *\w+)*\s*:=/ },
    { kind: "type", before: FIRST_IN_LINE, when: inBracketsAfter(/\btype\s*/) },
    { kind: "value", before: FIRST_IN_LINE, when: inBracketsAfter(/\b(?:var|const)\s*/) },
    { kind: "function", before: FIRST_IN_LINE, after: /\(/, within: ["type"] },
    { kind: "value", before: FIRST_IN_LINE, after: BEFORE_TYPE, within: ["type"] },
    { kind: "value", before: /[(,]\s*/, after: BEFORE_TYPE, within: ["parameters"] },
    // A member of a type without a name.
    {
      kind: "label",
      before: FIRST_IN_LINE,
      after: /\(|(?:, *\w+)*[ \t]+[\w*[]/,
      when: inBracketsAfter(STRUCT),
    },
    { kind: "label", before: /[{,]\s*(?<!\bcase\b[^:\n]*)/, after: /:/, within: ["braces"] },
  ],
  headers: /(?:\btype[ \t]+|\n[ \t]*(?!type\b))\w+(?=(?:\[.*\])?[ \t]+(?:struct|interface)[ \t]*\{)/g,
  group: /\b(?:var|const|type)\s*\(/,
  // An embedded type is alone on its line.
  includes: /(?<=[\n{][ \t]*\*?)[\w.]+(?=(?:\[.*\])?[ \t\r]*(?:" *"[ \t\r]*)?[\n}])/g,
  isParameterList: (code, { open }) => code.isAfter(open, FUNCTION),
  accessor: /(?<!\.)\.\s*/,
  self: /^$/,
  hasOpenTypes: true,
  trailingType: /(?:, *\w+)*[ \t]+(?![=:\s])/,
  resultType: /[ \t]+(?![{\s])/,
  loopsOver: /(?<=, *\w+)\s*:?=\s*range\b/,
  imports,
  ownerAt: (code, at) => (code.isAfter(at, RECEIVER) ? code.skipBack(at, RECEIVER_TYPE) : undefined),
  isBuiltin: (_code, _at, name, isDeclared) => !isDeclared && BUILTIN.test(name),
  standardMethods: STANDARD_METHODS,
};
