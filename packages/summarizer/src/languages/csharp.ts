import { BRACED_FUNCTION, container, importsBy, type Language } from "./language.ts";

export const csharp: Language = {
  name: "c#",
  grammars: { cs: "c-sharp" },
  definitions: {
    class_declaration: container("class"),
    struct_declaration: container("struct"),
    interface_declaration: container("interface"),
    record_declaration: container("record"),
    enum_declaration: "enum",
    delegate_declaration: "delegate",
    method_declaration: "method",
    constructor_declaration: "constructor",
    property_declaration: "property",
    local_function_statement: "function",
  },
  groups: [
    "namespace_declaration",
    "file_scoped_namespace_declaration",
    "declaration_list",
    "global_statement",
    "preproc_if",
    "preproc_elif",
    "preproc_else",
  ],
  opaque: BRACED_FUNCTION,
  isPublic: ({ parent, lead }) =>
    parent
      ? parent.kind === "interface" || /\b(?:public|protected|internal)\b/.test(lead())
      : !/\bfile\b/.test(lead()),
  imports: importsBy(/\busing +(?:static +|\w+ *= *)?([\w.]+) *;/g),
  namespace: /^namespace +([\w.]+)/m,
  sharesNames: "namespace",
};
