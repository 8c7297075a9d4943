import type { Node } from "web-tree-sitter";
import {
  cachePerBody,
  childrenOfType,
  type Definition,
  type DefinitionSite,
  field,
  importsBy,
  type Language,
  local,
  type NestedDefinition,
  named,
  parametersOf,
  SETTER,
} from "./language.ts";

const signature = (node: Node): Partial<Definition> => ({
  parameters: parametersOf(node, "(", /^(?:function_body|computed_property|type_constraints)$/),
});

/** An extension adds members to a type that is defined elsewhere, as Rust's `impl` does. */
function type(node: Node): Definition[] {
  const keyword = field(node, "declaration_kind")?.text ?? "class";
  const name = field(node, "name")?.text.replace(/<.*/s, "");
  const kind = { extension: "impl", protocol: "interface" }[keyword] ?? keyword;
  return name ? [{ name, kind, body: field(node, "body") }] : [];
}

const callable = (node: Node, parent?: Definition): Definition[] =>
  named(field(node, "name"), parent ? "method" : "function", signature(node));

const properties = (node: Node): Definition[] =>
  childrenOfType(node, "pattern").flatMap((it) => named(field(it, "bound_identifier"), "property"));

function assignedClosure({ parent: statement }: Node): NestedDefinition[] {
  if (statement?.type !== "property_declaration" || statement.parent?.type !== "statements") return [];
  return local(field(field(statement, "name"), "bound_identifier"), "function", { statement });
}

/** `private(set)` says nothing about who can read a property. */
const accessOf = (node: Node | null | undefined): string | undefined =>
  childrenOfType(childrenOfType(node ?? null, "modifiers")[0] ?? null, "visibility_modifier")
    .map(({ text }) => text)
    .find((text) => !text.includes("("));

const hasPublicApi = cachePerBody((root) => /^[ \t]*(?:@\w+ |final )*(?:public|open) /m.test(root.text));

/** An app marks nothing as public, so in such a file all counts that other files can use. */
function isPublic({ node, parent }: DefinitionSite): boolean {
  const inherits = parent?.kind === "impl" || parent?.kind === "interface";
  const access = accessOf(node) ?? (inherits ? accessOf(parent.body?.parent) : undefined);
  if (access) return access === "public" || access === "open";
  return field(node, "declaration_kind")?.text === "extension" || !hasPublicApi(node.tree.rootNode);
}

export const swift: Language = {
  name: "swift",
  grammars: { swift: "swift" },
  definitions: {
    class_declaration: type,
    protocol_declaration: type,
    typealias_declaration: "type",
    associatedtype_declaration: "type",
    function_declaration: callable,
    protocol_function_declaration: callable,
    init_declaration: (node) => [{ name: "init", kind: "constructor", ...signature(node) }],
    deinit_declaration: () => [{ name: "deinit", kind: "method" }],
    subscript_declaration: (node) => [{ name: "subscript", kind: "method", ...signature(node) }],
    property_declaration: properties,
    protocol_property_declaration: properties,
  },
  nested: {
    hint: /\bfunc |\b(?:class|struct|enum) [A-Z]|\b(?:let|var) .* = \{|\bset(?:\(\w+\))? \{/,
    definitions: {
      function_declaration: (node) =>
        node.parent?.type === "statements"
          ? local(field(node, "name"), "function", signature(node))
          : named(field(node, "name"), "method", signature(node)),
      class_declaration: (node) =>
        node.parent?.type === "statements" ? type(node).map((it) => ({ ...it, isLocal: true })) : [],
      lambda_literal: assignedClosure,
      computed_setter: () => [SETTER],
    },
  },
  // The grammar does not allow compiler directives between members.
  prepare: (lines) =>
    lines.map((line) => (/^\s*#(?:if|else|elseif|endif|warning|error)\b/.test(line) ? "" : line)),
  multilineQuotes: ['"""'],
  blankableHeader: /^(?:[@\w()]+ )*(?:func |init[?!<(]|deinit |subscript[<(]|var \w+: [^=]*).*\{$/,
  isPublic,
  imports: importsBy(/^[ \t]*(?:@\w+ +|[a-z]+ +)?import +(?:[a-z]+ +)?(\w+)/gm),
  importScope: "namespace",
  hasTextFingerprint: true,
};
