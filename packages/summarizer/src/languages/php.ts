import { childrenOfType, container, type Language, named, siblingPath } from "./language.ts";

export const php: Language = {
  name: "php",
  grammars: { php: "php" },
  interpreters: /\bphp\b/,
  definitions: {
    class_declaration: container("class"),
    interface_declaration: container("interface"),
    trait_declaration: container("trait"),
    enum_declaration: container("enum"),
    function_definition: "function",
    method_declaration: "method",
    const_declaration: (node) =>
      childrenOfType(node, "const_element").flatMap((it) => named(it.firstNamedChild, "const")),
  },
  groups: ["namespace_definition", "compound_statement", "if_statement"],
  isPublic: ({ modifiers }) => !/\bprivate\b/.test(modifiers()),
  imports: {
    pattern:
      /^use +(?:function +|const +)?\\?([\w\\]*\w)|\b(?:require|include)(?:_once)?\b[^;"'\n]{0,60}["']\/?([^"'\n]{1,300})["']/gm,
    read: ([, name, path]) => [{ from: name ?? path ?? "" }],
  },
  namespace: /\bnamespace +([\w\\]+) *[;{]/,
  resolveImport: ({ from: path }, from) =>
    path.endsWith(".php") ? [[siblingPath(from, path), `**/${path}`]] : [],
  importScope: "namespace",
};
