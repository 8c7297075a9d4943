import { BRACED_FUNCTION, container, field, importsBy, type Language, named } from "./language.ts";

export const java: Language = {
  name: "java",
  grammars: { java: "java" },
  definitions: {
    class_declaration: container("class"),
    interface_declaration: container("interface"),
    enum_declaration: container("enum"),
    record_declaration: container("record"),
    annotation_type_declaration: "annotation",
    method_declaration: "method",
    constructor_declaration: "constructor",
    field_declaration: (node) =>
      /\bstatic\b/.test(node.firstChild?.text ?? "")
        ? node.childrenForFieldName("declarator").flatMap((it) => named(field(it, "name"), "const"))
        : [],
  },
  groups: ["enum_body_declarations"],
  blankableHeader: BRACED_FUNCTION,
  blankableLine: { pattern: /^import [\w. *]+;\r?$/, placeholder: ";" },
  isPublic: ({ parent, modifiers }) =>
    parent?.kind === "interface"
      ? !/\bprivate\b/.test(modifiers())
      : /\b(?:public|protected)\b/.test(modifiers()),
  imports: importsBy(/^import +(?:static +)?([\w.]*\w)/gm),
  namespace: /^package +([\w.]+) *;/m,
  importScope: "namespace",
};
