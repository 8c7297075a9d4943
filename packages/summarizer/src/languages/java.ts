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
  opaque: BRACED_FUNCTION,
  isPublic: ({ parent, lead }) =>
    parent?.kind === "interface" ? !/\bprivate\b/.test(lead()) : /\b(?:public|protected)\b/.test(lead()),
  imports: importsBy(/^import +(?:static +)?([\w.]*\w)/gm),
  namespace: /^package +([\w.]+) *;/m,
  sharesNames: "namespace",
};
