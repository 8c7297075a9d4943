import type { Bracket } from "../../syntax/brackets.ts";
import type { MaskedCode } from "../../syntax/masked-code.ts";
import { type Dialect, notInAngles } from "./dialect.ts";
import { scriptImports } from "./script-imports.ts";

const CONTROL = /\b(?:if|while|for|switch|with|await|return|case)\s*/;
const BODY_OR_ARROW = /\s*(?:=>|\{)/;
const RESULT_TYPE = /[ \t]*:/;
/** What can stand before the parameters of a function that has a result type. A call in a ternary fits none of these. */
const FUNCTION_HEAD =
  /(?:[=(,>]|\basync|\bfunction\b[\s*\w$]*|(?:[{};,\n]|[^\w$.]\w{3,9} )[\s*#]*[\w$]+\??)\s*/;
const VARIABLE = /\b(?:const|let|var|using)\s*/;
const ITEM_START = /[(,]\s*/;
const NESTED_PATTERN = /[:,[]\s*/;

function isParameterList(code: MaskedCode, { open, close }: Bracket): boolean {
  if (code.isAfter(open, CONTROL)) return false;
  return (
    code.isBefore(close + 1, BODY_OR_ARROW) ||
    (code.isBefore(close + 1, RESULT_TYPE) && code.isAfter(open, FUNCTION_HEAD))
  );
}

/** Whether the brackets take a value apart, as in `const { a } = b` or in a list of parameters. */
function isPattern(code: MaskedCode, bracket: Bracket | undefined): boolean {
  if (!bracket || bracket.char === "(") return false;
  const { open, parent } = bracket;
  if (code.isAfter(open, VARIABLE)) return true;
  if (parent?.char !== "(") return code.isAfter(open, NESTED_PATTERN) && isPattern(code, parent);
  return code.isAfter(open, ITEM_START) && isParameterList(code, parent) && notInAngles(code, open);
}

const NAME_END = /#?[\w$]+\??/;

function hasParameters(code: MaskedCode, at: number): boolean {
  const end = code.skip(at, NAME_END) ?? at;
  const parentheses = code.brackets.at(code.skipAngles(end) ?? end);
  return parentheses?.char === "(" && isParameterList(code, parentheses);
}

const TYPE_KEYWORD = /^(?:string|number|boolean|bigint|symbol|object|any|unknown|never|void|null|undefined)$/;
const CALLED = /\w+[(<.]/;
const MODIFIERS = String.raw`(?:(?:public|private|protected|readonly|static|abstract|override|declare|async|get|set)\s+|\*\s*)*`;
const MEMBER_START = new RegExp(String.raw`(?:[{;,}]|[\w$)\]>"](?<!=>)[ \t\r]*\n)\s*${MODIFIERS}`);

/** These are names too, unless another word follows. */
const KEYWORD =
  /(?:keyof|infer|readonly|unique|asserts|type|get|set|async|static|declare|abstract|module|is|as|satisfies|of|from) +(?!(?:as|in|of|instanceof)\b)[\w$"{([]/;

function isBuiltin(code: MaskedCode, at: number, name: string, isDeclared: boolean): boolean {
  if (TYPE_KEYWORD.test(name)) return !code.isBefore(at, CALLED);
  return code.isBefore(at, KEYWORD) || (!isDeclared && name in globalThis);
}

export const script: Dialect = {
  family: "script",
  declarations: [
    { kind: "type", before: /\b(?:class|interface|enum|namespace)[ \t]+/ },
    { kind: "type", before: /\btype[ \t]+/, after: /\s*[<=]/ },
    // The name of a function expression is known only inside it.
    { kind: "function", before: /[=(,:]\s*(?:async\s+)?function\b[\s*]+/, isStatementScoped: true },
    { kind: "function", before: /\bfunction\b[\s*]+/ },
    { kind: "value", before: /\b(?:const|let|var|using)[ \t]+/ },
    {
      kind: "value",
      before: /[(,]\s*(?:(?:public|private|protected|readonly|override)\s+)+/,
      within: ["parameters"],
      isMember: true,
    },
    {
      kind: "value",
      before: /[(,]\s*(?:\.\.\.)?/,
      after: /\s*[?:,)=]/,
      within: ["parameters"],
      when: notInAngles,
    },
    {
      kind: "value",
      before: /(?:[(,={?]|=>|\basync|\breturn|[^)\s]\s*:)\s*/,
      after: /\s*=>/,
      isStatementScoped: true,
    },
    {
      kind: "value",
      before: /(?:[{[,:]|\.\.\.)\s*/,
      after: /\s*[,}\]=]/,
      when: (code, at) => isPattern(code, code.brackets.around(at)),
    },
    { kind: "function", before: MEMBER_START, within: ["type"], when: hasParameters },
    { kind: "value", before: MEMBER_START, after: /[?!]?\s*[:=;]/, within: ["type"], when: notInAngles },
    { kind: "value", before: /[{,]\s*/, within: ["enum"] },
    { kind: "value", before: /,\s*/, after: /\s*=[^=>]/, within: ["statement", "braces"], when: notInAngles },
    { kind: "label", before: /[{[(,;]\s*(?:readonly\s+)?/, after: /\??\s*:/ },
    { kind: "label", before: MEMBER_START, within: ["braces"], when: hasParameters },
    // An attribute in JSX.
    { kind: "label", before: /[\w"}]\s+/, after: /=["{]/ },
  ],
  headers:
    /\b(?:(?:class|interface|enum|namespace)[ \t]+(?!extends\b)[^\s<{(,;)]+|(?:const|let|var|type)[ \t]+[\w$]+(?=(?:[:<][^=;]{1,200})?\s*=\s*\{))/g,
  group: /\b(?:global|module "\s*")\s*\{/,
  includes: /(?<=\.\.\.)[\w$.]+(?=\s*[,}])/g,
  isParameterList,
  isPattern,
  accessor: /(?<!\.)\.\s*/,
  self: /^this$/,
  isHoisting: true,
  trailingType: /[?!]?\s*:/,
  resultType: /\s*:/,
  loopsOver: /\s+of\b/,
  affixes: { before: "$#", after: "$" },
  imports: scriptImports,
  isBuiltin,
};
