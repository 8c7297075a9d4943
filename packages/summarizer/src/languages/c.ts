import type { Node } from "web-tree-sitter";
import { withoutAnnotations, withoutMacros } from "./c-macros.ts";
import {
  BRACED_FUNCTION,
  cachePerBody,
  childrenOfType,
  type Definition,
  type DefinitionRule,
  field,
  importsBy,
  type Language,
  labelAbove,
  labelsOf,
  named,
  siblingPath,
  textStart,
} from "./language.ts";

/** Finds the declared name inside its pointers, brackets and parameter lists. */
function declared(declarator: Node, plain: string, parent: Definition | undefined): Definition[] {
  let [node, callable] = [declarator, null as Node | null];
  while (node.type.endsWith("declarator")) {
    const inner = field(node, "declarator") ?? node.lastNamedChild;
    if (!inner) return [];
    if (node.type === "function_declarator" && inner.type !== "parenthesized_declarator") callable = node;
    node = inner;
  }
  const [name = "", owner] = (textStart(node) ?? "")
    .replace(/(?<!operator\W*)<.*>/s, "")
    .split("::")
    .reverse();
  if (!callable || plain === "type") return parent && plain !== "type" ? [] : [{ name, owner, kind: plain }];
  return [{ name, owner, callable, kind: parent || owner ? "method" : "function" }];
}

const record =
  (kind: string) =>
  (node: Node): Definition[] =>
    field(node, "body")
      ? named(field(node, "name"), kind, { body: kind === "enum" ? null : field(node, "body") })
      : [];

const RECORDS: Record<string, (node: Node) => Definition[]> = {
  class_specifier: record("class"),
  struct_specifier: record("struct"),
  union_specifier: record("union"),
  enum_specifier: record("enum"),
};

const declaration =
  (plain: string): DefinitionRule =>
  (node, parent) => {
    const type = field(node, "type");
    const names = node.childrenForFieldName("declarator").flatMap((it) => declared(it, plain, parent));
    const [first] = names;
    // `TEST(Cart, Adds) {` has the shape of a function without a type.
    if (!type && !parent && first?.callable && /^[A-Z_]*TEST[A-Z_]*$/.test(first.name))
      return [
        { name: field(first.callable, "parameters")?.text.slice(1, -1) ?? "", kind: "test", isPublic: false },
      ];
    // The grammar usually misreads an unknown macro as a variable, so such variables are dropped.
    if (first?.kind === "var" && (node.hasError || node.type === "function_definition")) return [];
    const inline = (type && RECORDS[type.type]?.(type)) || [];
    return [...inline, ...names.filter(({ name }) => name !== inline[0]?.name)];
  };

const labelsIn = cachePerBody((body) => labelsOf(childrenOfType(body, "access_specifier")));

function isAccessible(node: Node, { body, kind }: Definition): boolean {
  const label = body && labelAbove(labelsIn(body), node);
  return label ? label !== "private" : kind !== "class";
}

export const cpp: Language = {
  name: "c++",
  grammars: Object.fromEntries(
    ["cc", "cpp", "cxx", "hh", "hpp", "hxx", "ipp", "inl"].map((it) => [it, "cpp"]),
  ),
  definitions: {
    ...RECORDS,
    function_definition: declaration("var"),
    declaration: declaration("var"),
    field_declaration: declaration("var"),
    type_definition: declaration("type"),
    alias_declaration: "type",
    concept_definition: "concept",
    preproc_function_def: "macro",
    // A macro without a value is an include guard.
    preproc_def: (node) => (field(node, "value") ? named(field(node, "name"), "macro") : []),
  },
  wrappers: ["template_declaration"],
  groups: [
    "namespace_definition",
    "declaration_list",
    "linkage_specification",
    "preproc_if",
    "preproc_ifdef",
    "preproc_elif",
    "preproc_else",
  ],
  prepare: (lines) => withoutMacros(withoutAnnotations(lines)),
  label: /^(?:public|protected|private|signals|Q_SIGNALS)\b[ \w]*:/,
  firstRelease: { prepare: withoutMacros, label: undefined },
  blankableHeader: BRACED_FUNCTION,
  isPublic({ node, parent, modifiers }) {
    if (parent) return isAccessible(node, parent);
    const outer = node.parent?.parent;
    return (
      !/\bstatic\b/.test(modifiers()) && !(outer?.type === "namespace_definition" && !field(outer, "name"))
    );
  },
  imports: importsBy(/#[ \t]*include[ \t]*["<]([^">\n]{1,300})[">]/g),
  resolveImport: ({ from: path }, from) => [[siblingPath(from, path), `**/${path}`]],
};

/** The C++ grammar reads C too, and a `.h` file can be either. */
export const c: Language = { ...cpp, name: "c", grammars: { c: "cpp", h: "cpp" } };
