import { anyPattern } from "@lorepin/core-store/internal";
import {
  BRACED_FUNCTION,
  childrenOfType,
  container,
  type DefinitionRule,
  field,
  importsBy,
  type Language,
  local,
  named,
  SETTER,
} from "./language.ts";

const publicFields =
  (kind: string): DefinitionRule =>
  (node) => {
    if (!childrenOfType(node, "modifier").some(({ text }) => text === "public")) return [];
    const declarators = childrenOfType(node, "variable_declaration").flatMap((it) =>
      childrenOfType(it, "variable_declarator"),
    );
    return declarators.flatMap((it) => named(field(it, "name"), kind, { isPublic: true }));
  };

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
    field_declaration: publicFields("field"),
    event_field_declaration: publicFields("event"),
    event_declaration: "event",
    indexer_declaration: () => [{ name: "this[]", kind: "property" }],
    operator_declaration: (node) => [{ name: `operator ${field(node, "operator")?.text}`, kind: "method" }],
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
  nested: {
    hint: anyPattern([
      /^\s*(?!(?:return|await|new|throw|else|yield|var|case)\b)(?:[\w<>[\],.?]+ |\([\w ,]+\) )+\w+(?:<.*>)?\((?!.*\);\s*$)/,
      /^\s*(?:[\w<>[\],.?]+ )+\w+\([^()]*\) =>/,
    ]),
    definitions: {
      local_function_statement: (node) => local(field(node, "name"), "function"),
      accessor_declaration: (node) =>
        field(node, "body") && field(node, "name")?.text === "set" ? [SETTER] : [],
    },
  },
  blankableHeader: BRACED_FUNCTION,
  isPublic: ({ parent, modifiers }) =>
    parent?.kind === "interface" || /\b(?:public|protected)\b/.test(modifiers()),
  imports: importsBy(/\busing +(?:static +|\w+ *= *)?([\w.]+) *;/g),
  namespace: /^namespace +([\w.]+)/m,
  importScope: "namespace",
};
