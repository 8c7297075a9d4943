import type { Node } from "web-tree-sitter";
import {
  childrenOfType,
  container,
  type Definition,
  field,
  importsBy,
  type Language,
  local,
  type NestedDefinition,
  named,
  parametersOf,
  SETTER,
  siblingPath,
} from "./language.ts";

/** What can stand before a signature or a list of variables, as a part of the same definition. */
const PREFIX = /^(?:annotation|\w+_builtin|\w*type\w*|external|late|\.)$/;
const NO_PREFIX = /^(?:type_alias|extension_type_declaration)$/;

/** The grammar has no node for a whole function or variable: its annotations, type and body are siblings. */
function siblingsOf(node: Node): Node[] {
  const siblings = [node];
  for (
    let it = node.previousSibling;
    it && PREFIX.test(it.type) && !NO_PREFIX.test(it.type);
    it = it.previousSibling
  )
    siblings.unshift(it);
  const body = node.nextNamedSibling;
  return body?.type === "function_body" ? [...siblings, body] : siblings;
}

const signature = (node: Node): Partial<Definition> => ({
  parameters: parametersOf(node, "formal_parameter_list", /^=$/),
});

function definitionsIn(node: Node, isMember: boolean): Definition[] {
  const { type } = node;
  if (type.endsWith("_list")) {
    const kind = isMember ? "property" : type.startsWith("static") ? "const" : "var";
    return node.namedChildren.flatMap((it) => named(it.firstNamedChild, kind));
  }
  if (type.endsWith("constructor_signature")) {
    const own = node.children.slice(
      0,
      node.children.findIndex((it) => it.type === "formal_parameter_list"),
    );
    return named(
      own.findLast((it) => it.type === "identifier"),
      "constructor",
      signature(node),
    );
  }
  if (type === "operator_signature") {
    const name = `operator ${childrenOfType(node, "formal_parameter_list")[0]?.previousSibling?.text}`;
    return [{ name, kind: "method", ...signature(node) }];
  }
  const kind = type === "function_signature" ? (isMember ? "method" : "function") : "property";
  return type.endsWith("_signature") ? named(field(node, "name"), kind, signature(node)) : [];
}

const withSiblings = (node: Node, found: Definition[]): Definition[] =>
  found.map((it) => ({ ...it, siblings: siblingsOf(node) }));

const topLevel = (node: Node): Definition[] => withSiblings(node, definitionsIn(node, false));

const member = (node: Node): Definition[] =>
  withSiblings(
    node,
    node.namedChildren.flatMap((it) => definitionsIn(it, true)),
  );

function localFunction(node: Node): NestedDefinition[] {
  const header = field(node.firstNamedChild, "parameters");
  return header ? local(field(header, "name"), "function", signature(header)) : [];
}

const assignedFunction = (callable: Node): NestedDefinition[] =>
  callable.parent?.type === "initialized_variable_definition"
    ? local(field(callable.parent, "name"), "function", { callable, statement: callable.parent })
    : [];

export const dart: Language = {
  name: "dart",
  grammars: { dart: "dart" },
  definitions: {
    class_definition: container("class"),
    enum_declaration: container("enum"),
    extension_type_declaration: container("class"),
    extension_declaration: (node) =>
      named(field(node, "name") ?? field(node, "class"), field(node, "name") ? "extension" : "impl", {
        body: field(node, "body"),
      }),
    mixin_declaration: (node) =>
      named(childrenOfType(node, "identifier")[0], "mixin", { body: childrenOfType(node, "class_body")[0] }),
    type_alias: (node) => {
      const isName = (it: Node): boolean => /^(?:=|type_parameters|formal_parameter_list)$/.test(it.type);
      return named(node.children.find(isName)?.previousSibling, "type");
    },
    method_signature: member,
    declaration: member,
    function_signature: topLevel,
    getter_signature: topLevel,
    setter_signature: topLevel,
    static_final_declaration_list: topLevel,
    initialized_identifier_list: topLevel,
  },
  nested: {
    hint: /^\s*(?:[\w<>?,]+ )+\w+(?:<.*>)?\((?:.*\) (?:a?sync\*? )?(?:\{|=>)|\{?\s*$)|\w = \(.*\) (?:async )?(?:\{|=>)/,
    definitions: {
      local_function_declaration: localFunction,
      function_expression: assignedFunction,
      setter_signature: (node) => [
        { ...SETTER, siblings: siblingsOf(node.parent?.type === "method_signature" ? node.parent : node) },
      ],
    },
  },
  multilineQuotes: ['"""', "'''"],
  blankableHeader: /^(?!.*\b(?:class|mixin|extension|enum)\b).*(?:\)|\bget \w+)(?: a?sync\*?)? \{$/,
  isPublic: ({ name }) => !name.startsWith("_"),
  exports: {
    import_or_export: ({ firstChild: line }) => {
      if (line?.type !== "library_export") return [];
      const shown = childrenOfType(line, "combinator").filter(({ text }) => text.startsWith("show"));
      if (shown.length > 0) return shown.flatMap((it) => it.namedChildren.map(({ text }) => text));
      return [`* from ${line.descendantsOfType("uri")[0]?.text.slice(1, -1)}`];
    },
  },
  imports: importsBy(/(?:^(?:import|export|part)|\bif \(dart\.library\.\w+\))\s+["']([^"'\n]{1,300})["']/gm),
  hasAliases: true,
  resolveImport: ({ from: uri }, from) => (uri.includes(":") ? [] : [[siblingPath(from, uri)]]),
  hasTextFingerprint: true,
};
