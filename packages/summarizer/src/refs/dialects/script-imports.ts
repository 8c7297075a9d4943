// Reads the imports and exports of JavaScript and TypeScript, in ES modules and in CommonJS.
import type { MaskedCode } from "../../syntax/masked-code.ts";
import { type Import, importList, stringAt, WORD } from "./dialect.ts";

const pattern = (source: string): RegExp => new RegExp(source, "dg");

const LIST = String.raw`\{(?<list>[^{}]*)\}`;
const CLAUSE = String.raw`(?:type\s+(?!from\b))?(?<default>${WORD})?[\s,]*(?:(?<all>\*)\s*(?:as\s+(?<module>${WORD}))?|${LIST})?`;
const STATEMENT = pattern(String.raw`\b(?<keyword>import|export)\b\s*${CLAUSE}\s*(?:from\s*(?<from>"))?`);

/** The search starts at the word `require`, which is much faster than starting at every name. */
const REQUIRE = pattern(
  String.raw`\b(?:require|import)(?<=(?:(?<![\w$.])(?<module>${WORD})|${LIST})\s*=\s*(?:require|await\s+import))` +
    String.raw`\(\s*(?<from>")[^"]*"\s*\)(?:\.(?<member>${WORD}))?(?![\w$]|\s*[.(])`,
);

const DECLARED = String.raw`(?:(?:async|abstract|function\s*\*?|class)\s+)+(?<declared>${WORD})`;
/** Such as `memo(Card)` or `connect(select)(Card)`. */
const WRAPPED = String.raw`(?:[\w$.]+(?:\([^()]*\))?\()+(?<wrapped>${WORD})[,)]`;
const DEFAULT_EXPORT = pattern(
  String.raw`\b(?:export\s+default\s+|module\.exports\s*=\s*)(?:${DECLARED}|(?<name>${WORD})[ \t]*(?=[;\r\n]|$)|${WRAPPED}|${LIST})`,
);
const NAMED_EXPORT = pattern(String.raw`\bexports\.(?<as>${WORD})\s*=\s*(?<name>${WORD})[ \t]*(?=[;\r\n]|$)`);

const startOf = ({ indices }: RegExpExecArray, group: string): number => indices?.groups?.[group]?.[0] ?? 0;

function readStatement(match: RegExpExecArray, from: string | undefined): Import[] {
  const { keyword, default: first, all, module, member, list = "" } = match.groups ?? {};
  const common = { from, isExport: keyword === "export", at: match.index };
  if (from === undefined && (first || !common.isExport)) return [];
  const moduleOffsets = [startOf(match, "module"), ...(member ? [startOf(match, "member")] : [])];
  return [
    ...(first ? [{ ...common, name: "default", as: first, offsets: [startOf(match, "default")] }] : []),
    ...(module ? [{ ...common, name: member, as: module, offsets: moduleOffsets }] : []),
    ...(all && !module ? [{ ...common, name: "*", as: "*", offsets: [] }] : []),
    ...(member ? [] : importList(list, startOf(match, "list"), common)),
  ];
}

function readExport({ groups = {}, index, 0: text }: RegExpExecArray): Import[] {
  const { declared, name, wrapped, list, as = "default" } = groups;
  const common = { isExport: true, at: index, offsets: [] };
  if (list === undefined) return [{ ...common, name: declared ?? name ?? wrapped, as }];
  // In `module.exports = { sum: total }` the new name comes first.
  const pairs = text.startsWith("module") ? list.matchAll(/([\w$]+)\s*:\s*([\w$]+)\s*(?=,|$)/g) : [];
  return Array.from(pairs, ([, key = "", value]) => ({ ...common, name: value, as: key }));
}

export function scriptImports(code: MaskedCode, text: string): Import[] {
  const all = (...patterns: RegExp[]): RegExpExecArray[] =>
    patterns.flatMap((it) => [...code.code.matchAll(it)]);
  const source = (match: RegExpExecArray): string | undefined =>
    match.groups?.from && stringAt(code, text, startOf(match, "from"));
  return [
    ...all(STATEMENT, REQUIRE).flatMap((match) => readStatement(match, source(match))),
    ...all(DEFAULT_EXPORT, NAMED_EXPORT).flatMap(readExport),
  ];
}
