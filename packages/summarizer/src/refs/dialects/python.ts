import { oneWordOf } from "@lorepin/core-store/internal";
import type { MaskedCode } from "../../syntax/masked-code.ts";
import { type Dialect, type Import, importList } from "./dialect.ts";

const IMPORT = /\b(?:from[ \t]+(?<from>\S+)[ \t]+)?import\b[ \t]*(?<list>\([^()]*\)|(?:\\\r?\n|[^\n;])*)/g;

function imports({ code }: MaskedCode): Import[] {
  return [...code.matchAll(IMPORT)].flatMap(({ 0: statement, groups: { from, list = "" } = {}, index }) => {
    const offset = index + statement.length - list.length;
    if (from) return importList(list, offset, { from, at: index });
    return Array.from(list.matchAll(/((\w+)[\w.]*)(?:\s+as\s+(\w+))?/g), (item): Import => {
      const [{ length }, module, first = "", as] = item;
      const start = offset + item.index;
      return {
        at: index,
        from: as ? module : first,
        as: as ?? first,
        offsets: [as ? start + length - as.length : start],
      };
    });
  });
}

/** A quoted type after a parameter, a variable or an arrow, or as an argument of a generic type. */
const QUOTED_TYPE =
  /"(?<=(?:->|[(,\n][ \t*]*(?:self\.)?\w+:|\b(?:[A-Z]\w*(?<!Literal)|list|dict|set|tuple|type)\[(?:[\w.]+, )?|\bcast\(|\bbound=) ?") +"(?!")/g;
const TYPE_TEXT = /^.(?:[\w.]+(?:\[[\w.,|[\] ]*\])?(?: \| )?)+.$/;
const EXPORT_LIST = /\b__all__\b[^=\n]*=\s*[[(][^\])]*/g;

/** Quoted types and the names in `__all__` are code, which has to change when a name does. */
function unmask(code: string, text: string): string {
  const original = (masked: string, at: number): string => text.slice(at, at + masked.length);
  const unquoted = (masked: string, at: number): string => ` ${original(masked, at).slice(1, -1)} `;
  const isType = (written: string): boolean =>
    written.length < 200 && /\b_?[A-Z]/.test(written) && TYPE_TEXT.test(written);
  return code
    .replace(QUOTED_TYPE, (masked, at) => (isType(original(masked, at)) ? unquoted(masked, at) : masked))
    .replace(EXPORT_LIST, (list, start) =>
      list.replace(/" +"/g, (masked, at) => unquoted(masked, start + at)),
    );
}

const DEF = /\bdef\s+\w+\s*(?:\[[^\]]*\])?/;

const GLOBAL = /\n[ \t]*(?:global|nonlocal) [\w, ]+/g;
const globalsByFile = new WeakMap<MaskedCode, RegExpExecArray[]>();

/** After `global total`, an assignment in that function declares nothing. */
function isNotGlobal(code: MaskedCode, at: number, name: string): boolean {
  const statements = globalsByFile.get(code) ?? [...code.code.matchAll(GLOBAL)];
  globalsByFile.set(code, statements);
  return !statements.some(
    ({ 0: statement, index }) =>
      index < at &&
      statement.split(/\W+/).includes(name) &&
      !/\bdef |\n\S/.test(code.code.slice(index + 1, at + 1)),
  );
}

const BUILTIN = new RegExp(
  `^(?:\\w*(?:Error|Warning|Exception)|${oneWordOf(`abs all any bin bool bytearray bytes callable chr classmethod compile complex
    dict dir enumerate eval exec filter float format frozenset getattr hasattr hash hex id input int isinstance issubclass iter len
    list map max min next object open ord pow print property range repr reversed round set setattr slice sorted staticmethod str
    sum tuple type vars zip`)})$`,
);

export const python: Dialect = {
  family: "python",
  declarations: [
    { kind: "type", before: /\b(?:class|type)[ \t]+/, after: /\s*[(:[=]/ },
    { kind: "function", before: /\bdef\s+/ },
    { kind: "value", before: /[(,]\s*\*{0,2}/, after: /\s*[:,)=]/, within: ["parameters"] },
    { kind: "value", before: /\blambda\b(?:[^:\n]*,)?[ *]+/, after: /\s*[:,=]/, isStatementScoped: true },
    { kind: "label", before: /[(,]\s*/, after: /\s*=(?!=)/, within: ["parentheses"] },
    { kind: "value", before: /\bfor\s[\w\s,(*]*(?<!\sin\b[\w\s,(*]*)/, after: /[\w\s,)*]*\bin\b/ },
    { kind: "value", before: /\bas\s+/ },
    { kind: "value", after: /\s*:=/ },
    { kind: "value", before: /\n[ \t]*self\./, after: /[ \t]*(?::|=(?!=))/, isMember: true },
    {
      kind: "value",
      before: /(?:^|[\n;])[ \t]*(?:[\w.]+, *)*/,
      after: /[ \t]*(?::(?![ \t\r]*\n)|(?:, *[\w.*]+ *)*=(?!=))/,
      within: ["statement", "type"],
      when: isNotGlobal,
    },
  ],
  headers: /\b(?:(?<def>def)|class)[ \t]+[^\s(:[]+/g,
  isIndented: true,
  isParameterList: (code, { open }) => code.isAfter(open, DEF),
  accessor: /\.\s*/,
  self: /^(?:self|cls|Self)$/,
  trailingType: /[ \t]*:(?!=)/,
  resultType: /\s*->/,
  loopsOver: /\s+in\b/,
  imports,
  unmask,
  isBuiltin: (_code, _at, name, isDeclared) => !isDeclared && BUILTIN.test(name),
};
