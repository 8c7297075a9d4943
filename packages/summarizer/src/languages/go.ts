import type { Node } from "web-tree-sitter";
import {
  type Definition,
  field,
  type Language,
  local,
  type NestedDefinition,
  named,
  textStart,
} from "./language.ts";

const values =
  (kind: string) =>
  (node: Node): Definition[] =>
    node
      .childrenForFieldName("name")
      .flatMap((name) => (name.type === "identifier" && name.text !== "_" ? named(name, kind) : []));

/** `name := func() {}` */
function assignedFunction(callable: Node): NestedDefinition[] {
  const statement = callable.parent?.parent ?? undefined;
  if (!statement || callable.parent?.namedChildCount !== 1) return [];
  const name =
    statement.type === "var_spec" ? field(statement, "name") : field(statement, "left")?.firstChild;
  const isAssigned = /^(?:short_var_declaration|assignment_statement|var_spec)$/.test(statement.type);
  return isAssigned && name?.type === "identifier" ? local(name, "function", { callable, statement }) : [];
}

export const go: Language = {
  name: "go",
  grammars: { go: "go" },
  definitions: {
    function_declaration: "function",
    method_declaration: (node) =>
      named(field(node, "name"), "method", {
        owner: textStart(field(node, "receiver"))?.match(/([\p{L}\p{N}_]+)(?:\[.*\])?\s*\)$/u)?.[1],
      }),
    type_spec: (node) =>
      named(field(node, "name"), field(node, "type")?.type.match(/^(struct|interface)_type$/)?.[1] ?? "type"),
    type_alias: "type",
    const_spec: values("const"),
    var_spec: values("var"),
  },
  groups: ["type_declaration", "const_declaration", "var_declaration", "var_spec_list"],
  nested: {
    keyword: /func(?<== *func) *\(/g,
    exceptIn: /^func Test[A-Z]/,
    hint: /^\s*(?:var .*|\w+ :?)= func\(/,
    definitions: { func_literal: assignedFunction },
  },
  multilineQuotes: ["`"],
  blankableHeader: /^(?:func|var|type) .*\{$/,
  isPublic: ({ name }) => /^\p{Lu}/u.test(name),
  imports: {
    pattern: /^import\s*(\((?:\/\/[^\n]*\n|[^()/]|\/(?!\/))*\)|.*)/gm,
    read: ([, list = ""]) =>
      [...list.matchAll(/(?:^|[(;])[ \t]*(?:([\w.]+) +)?"([^"\n]+)"/gm)].map(([, alias, from = ""]) => ({
        from,
        names: alias ? [alias] : [],
      })),
  },
  importScope: "folder",
};
