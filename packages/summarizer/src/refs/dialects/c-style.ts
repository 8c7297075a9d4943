// The languages that write a type before the name that it declares.
import type { Bracket } from "../../syntax/brackets.ts";
import type { MaskedCode } from "../../syntax/masked-code.ts";
import { type DeclarationRule, type Dialect, notInAngles } from "./dialect.ts";

const INNER = "[^<>;(){}=|]";
const ANGLES = `<(?:${INNER}|<(?:${INNER}|<${INNER}*>)*>)*>`;
const NOT_A_TYPE =
  "return|new|throw|throws|else|case|goto|await|yield|in|is|as|instanceof|extends|implements|with|permits|import|using|package|" +
  "typeof|sizeof|delete|do|out|ref|assert|echo|when|where|not|and|or|struct|enum|union|class|define|function|namespace|use";
/** A star or an ampersand that is attached to one side makes a pointer, unless it follows an operator or a constant does. */
const POINTER = String.raw`(?<!(?:[=+*/%|^!?-]|\breturn)\s*\w+)(?:[*&]+\s+|\s+[*&]+)(?![A-Z][A-Z_\d]+\b)`;
const TYPE = new RegExp(
  String.raw`(?<![\w$.:@#>-])(?:\w+(?:\.|::|\\))*(?!(?:${NOT_A_TYPE})\b)[A-Za-z_]\w*(?:${ANGLES})?(?:\[,*\]|\?|\.\.\.)*(?:\s+|${POINTER})(?:@\w+\s+)?`,
);
const BEFORE_METHOD = new RegExp(String.raw`${TYPE.source}(?:\w+(?:${ANGLES})?::)*`);
/** The `int a = 1, ` of `int a = 1, b`. */
const EARLIER_VARIABLES = new RegExp(
  String.raw`${TYPE.source}(?:\w+(?:\[\w*\])?(?: = [^,;(){}\n]*)?,\s*\**){1,20}`,
);
const OWNER = new RegExp(String.raw`\w+(?:${ANGLES})?::~?`);
const DECLARES = /\b(?:for|foreach|catch|try|using)\s*/;
const CONTROL = /\b(?:if|while|switch|synchronized|lock|return)\s*/;
const AFTER_PARAMETERS = /\s*(?:\{|->|=>|(?:throws|const|override|noexcept|async|use|where)\b)/;
const NAME = /\w+\s*/;
const TYPE_KEYWORD = String.raw`\b(?:class|interface|enum|record|struct|union|trait|mixin)[ \t]+`;

function isParameterList(code: MaskedCode, { open, close }: Bracket): boolean {
  if (code.isAfter(open, CONTROL)) return false;
  if (code.isAfter(open, DECLARES) || code.isBefore(close + 1, AFTER_PARAMETERS)) return true;
  const name = code.skipBack(open, NAME);
  return name !== undefined && code.isAfter(name, BEFORE_METHOD);
}

const ARROW = /\s*(?:->|=>)/;
const ANNOTATION = /@interface\s+\w+\s*/;
const NAMELESS_ENUM = /\benum\s*/;
const RECORD = /\brecord\s+\w+(?:<[^()]*>)?\s*/;
const around = (code: MaskedCode, at: number): Bracket => code.brackets.around(at) as Bracket;

const declarations: DeclarationRule[] = [
  // In C, `struct point p` uses the type.
  {
    kind: "type",
    before: new RegExp(String.raw`${TYPE_KEYWORD}(?:\w+::)*`),
    after: /\s*(?:[{<(]|:(?!:)|(?:extends|implements|with|final|permits|on|where)\b)/,
  },
  { kind: "function", before: /\bfunction\s+&?|#\s*define\s+/ },
  // An element of a Java annotation looks like a method, and is set like a field.
  {
    kind: "value",
    after: /\(\)/,
    within: ["type"],
    when: (code, at) => code.isAfter(around(code, at).open, ANNOTATION),
  },
  {
    kind: "function",
    before: BEFORE_METHOD,
    after: new RegExp(String.raw`(?:${ANGLES})?\s*\(`),
    within: ["statement", "type", "enum", "braces"],
  },
  {
    kind: "value",
    before: TYPE,
    within: ["parameters"],
    after: /\s*[,)]/,
    isMember: true,
    when: (code, at) => code.isAfter(around(code, at).open, RECORD),
  },
  { kind: "value", before: TYPE, after: /\s*(?:[;,)[]|:(?!:)|=(?!=)|in\b)/ },
  {
    kind: "value",
    before: EARLIER_VARIABLES,
    after: /\s*[;,=[]/,
    within: ["statement", "type", "braces"],
    when: notInAngles,
  },
  { kind: "value", before: /[{,]\s*/, within: ["enum"] },
  {
    kind: "value",
    before: /[(,=]\s*(?<!\bcase\b.*)/,
    after: /\s+(?:->|=>)/,
    within: ["parentheses"],
    isStatementScoped: true,
  },
  {
    kind: "value",
    before: /[(,]\s*/,
    after: /\s*[,)]/,
    within: ["parameters"],
    when: (code, at) => code.isBefore(around(code, at).close + 1, ARROW) && notInAngles(code, at),
  },
  { kind: "label", before: /[(,]\s*/, after: /:(?!:)/, within: ["parentheses"] },
  { kind: "label", before: /@[\w.]+\((?:[^()]{0,500},)?\s*/, after: /\s*=(?!=)/ },
];

const common: Omit<Dialect, "family"> = {
  declarations,
  headers: new RegExp(
    String.raw`(?<!\.)${TYPE_KEYWORD}(?:class |struct |[A-Z][A-Z_]+ (?=[A-Z]))?(?:\w+::)*\w+`,
    "g",
  ),
  group: /\bnamespace\b[ \t\w.\\]*\s*\{/,
  isParameterList,
  accessor: /(?:(?<!\.)\.|::)\s*(?:<[^<>()]*>\s*)?/,
  self: /^this$/,
  hasImplicitSelf: true,
  leadingType: TYPE,
  loopsOver: /\s*(?::|in\b)/,
  affixes: { before: "$", after: "$" },
};

export const java: Dialect = { ...common, family: "jvm" };

/** A property in C#, or a getter in Dart. */
const withProperties: DeclarationRule[] = [
  ...declarations,
  { kind: "value", before: TYPE, after: /\s*(?:\{|async\b)/, within: ["type", "enum"] },
];

export const csharp: Dialect = {
  ...common,
  family: "c#",
  declarations: withProperties,
  hasOpenTypes: true,
  hasPrototypes: true,
};

export const dart: Dialect = {
  ...common,
  family: "dart",
  declarations: withProperties,
  accessor: /(?<!\.\.)\.\s*/,
  affixes: undefined,
};

export const c: Dialect = {
  ...common,
  family: "c",
  declarations: [
    { kind: "type", before: /\btypedef\b[^;{}]{0,200}/, after: /\s*;/ },
    { kind: "type", before: /\b(?:class|struct)\s+/, after: /\s*;/, within: ["type"] },
    {
      kind: "value",
      before: /[{,]\s*/,
      when: (code, at) => code.isAfter(code.brackets.around(at)?.open ?? 0, NAMELESS_ENUM),
    },
    ...declarations,
  ],
  group: /\b(?:namespace\b[ \t\w:]*|extern\s*" *"|enum)\s*\{/,
  accessor: /(?:(?<!\.)\.|(?<! )->|(?<=[\w>])::)\s*~?/,
  hasOpenTypes: true,
  hasPrototypes: true,
  ownerAt: (code, at) => code.skipBack(at, OWNER),
};

export const php: Dialect = {
  ...common,
  family: "php",
  declarations: [
    ...declarations,
    { kind: "value", before: /[;{}]\s*(?=\$)/, after: /\s*=(?![=>])/ },
    { kind: "value", before: /[(,]\s*(?=\$)/, within: ["parameters"] },
  ],
  accessor: /(?:->|::|(?<=\w)\\)\s*/,
  includes: /(?<=\buse\s+(?:[\w\\]+,\s*)*)[\w\\]+/g,
  self: /^(?:\$this|self|static)$/,
  hasImplicitSelf: undefined,
  resultType: /\s*:\s*\??/,
  loopsOver: undefined,
};
