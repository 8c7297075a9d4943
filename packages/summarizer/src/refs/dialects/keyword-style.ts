// The languages that start a declaration with a keyword: Rust, Kotlin and Swift, and without types Ruby and shell.
import type { MaskedCode } from "../../syntax/masked-code.ts";
import { type DeclarationRule, type Dialect, notInAngles } from "./dialect.ts";

const TYPE_KEYWORD = String.raw`\b(?:class|struct|enum|union|trait|interface|protocol|object|actor)[ \t]+(?!func\b|var\b|class\b)`;
const RUST_IMPL = /(?<=(?:^|\n)[ \t]*(?:unsafe )?)impl\b(?:<(?:[^<>{]|<[^{]*?>)*>)?\s+(?:[^{;]*?\bfor\s+)?/;
const RUST_TYPE_PREFIX = /(?:&(?:'\w+ )?(?:mut )?)?(?:\w+::)*/;
const FUNCTION = /\b(?:fn|fun|func)\s+(?:<[^()]*>\s*)?(?:[\w<>?, ]+\.)?/;
const PARAMETERS_OF = new RegExp(
  String.raw`(?:${FUNCTION.source}\w+|\bclass\s+\w+|\binit\??|\bconstructor)\s*(?:<[^{};]*>)?`,
);
/** The type that a Kotlin function extends. */
const RECEIVER = /\w+(?:<[^()]*>)?\??\./;

const declarations: DeclarationRule[] = [
  { kind: "type", before: new RegExp(TYPE_KEYWORD) },
  { kind: "type", before: /\b(?:type|typealias|associatedtype)[ \t]+/, after: /\s*[<=:;]/ },
  { kind: "function", before: FUNCTION, after: /\s*[(<](?![^(]*>\??\.)/ },
  { kind: "function", before: /\bmacro_rules!\s*/ },
  { kind: "value", before: /\b(?:val|var)[ \t]+/, within: ["parameters"], isMember: true },
  {
    kind: "value",
    before: /(?:\b(?:let|val|var)|(?<!['*])\b(?:const|static))[ \t]+(?:mut[ \t]+)?/,
    after: /(?!\s*[({]|::|\.)/,
  },
  { kind: "value", before: /\blet\s+[\w:]*\([\w\s,&(]*/, after: /\s*[,)]/ },
  {
    kind: "value",
    after: /\s*:(?!:)/,
    within: ["parameters", "type", "enum"],
    when: notInAngles,
  },
  {
    kind: "value",
    before: /\bfor\s[\w\s,(&]*(?<!\sin\b[\w\s,(&]*)/,
    after: /[\w\s,)&]*\bin\b/,
    isStatementScoped: true,
  },
  // The parameters of a closure.
  {
    kind: "value",
    before: /(?:[(,=]|\bmove)\s*\|(?:[\w ,&(]*[ ,&(])?/,
    after: /[\w ,)]*[|:]/,
    isStatementScoped: true,
  },
  { kind: "value", before: /(?<!\bwhen\b.*)\{[ \t]*\(?(?:\w+, *)*/, after: /(?:, *\w+)*\)?\s*(?:->|in\b)/ },
  { kind: "value", before: /(?:[{,\]]|\bcase)\s*/, within: ["enum"] },
  { kind: "label", before: /[({,]\s*/, after: /\s*:(?!:)/ },
  { kind: "label", before: /[(,]\s*/, after: /\s*=(?![=>])/, within: ["parentheses"] },
];

const common: Omit<Dialect, "family"> = {
  declarations,
  headers: new RegExp(
    String.raw`(?:${TYPE_KEYWORD}|\bextension[ \t]+|${RUST_IMPL.source}${RUST_TYPE_PREFIX.source})\w+`,
    "g",
  ),
  group: /(?:\bmod\s+\w+|\bcompanion object(?: \w+)?|\bextern\s*" *"|\w!)\s*\{/,
  isParameterList: (code, { open }) => code.isAfter(open, PARAMETERS_OF),
  accessor: /(?:(?<!\.)\.|::)\s*/,
  self: /^(?:self|Self|this)$/,
  hasOpenTypes: true,
  trailingType: /\s*:/,
  resultType: /\s*(?:(?:async|throws|rethrows)\s+)*(?:->|:)/,
  loopsOver: /\s+in\b/,
};

export const rust: Dialect = {
  ...common,
  family: "rust",
  isBuiltin: (_code, _at, name, isDeclared) => !isDeclared && /^(?:None|Some|Ok|Err)$/.test(name),
};

export const swift: Dialect = { ...common, family: "swift", hasImplicitSelf: true };

export const kotlin: Dialect = {
  ...common,
  family: "jvm",
  hasImplicitSelf: true,
  changesSelf: /(?:\.(?:apply|run)|\bwith\([^{}\n]*\))\s*\{/,
  ownerAt: (code: MaskedCode, at) => code.skipBack(at, RECEIVER),
};

const DEF = /\bdef\s+(?:self\.)?[\w?!=]+\s*/;

export const ruby: Dialect = {
  family: "ruby",
  declarations: [
    { kind: "type", before: /\b(?:class|module)[ \t]+(?:\w+::)*/, after: /(?!::)/ },
    { kind: "function", before: /\bdef\s+(?:self\.)?|\battr_\w+[ (](?:\s*:\w+,)*\s*:/ },
    { kind: "value", before: /[(,]\s*[*&]*/, within: ["parameters"] },
    { kind: "value", before: /(?:\bdo|\{)\s*\|(?:[\w ,*&(]*[ ,*&(])?/, isStatementScoped: true },
    { kind: "value", before: /(?:^|[\n;(])[ \t]*(?:\w+, *)*/, after: /(?:, *\w+)*\s*(?:\|\|)?=(?![=~>])/ },
    { kind: "label", before: /(?<!\? )/, after: /:(?!:| *[,)}])/ },
  ],
  headers:
    /(?<=(?:^|\n)[ \t]*(?:private )?)(?:(?<def>def)[ \t]+(?:self\.)?|(?:class|module)[ \t]+(?:\w+::)*)\w+/g,
  isIndented: true,
  includes: /(?<=\b(?:include|extend|prepend) )[\w:]+/g,
  isParameterList: (code, { open }) => code.isAfter(open, DEF),
  accessor: /(?:(?<!\.)\.|(?<=\w)::)\s*/,
  self: /^self$/,
  hasImplicitSelf: true,
  hasOpenTypes: true,
  hasPrototypes: true,
  affixes: { before: "@$", after: "?!" },
};

export const shell: Dialect = {
  family: "shell",
  declarations: [
    { kind: "function", before: /\bfunction\s+/ },
    { kind: "function", after: /\s*\(\)/ },
    { kind: "value", before: /\b(?:local|declare)[ \t]+(?:[\w-]+[ \t]+)*/ },
  ],
  headers: /(?!)/g,
  isParameterList: () => false,
  accessor: /(?!)/,
  self: /^$/,
  affixes: { before: "./-", after: "./-" },
};
