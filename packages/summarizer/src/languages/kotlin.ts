import type { Node } from "web-tree-sitter";
import {
  childrenOfType,
  type Definition,
  importsBy,
  type Language,
  type NestedDefinition,
  parametersOf,
  SETTER,
} from "./language.ts";

/** The grammar has no fields, so a name is the first child of its type. */
function defined(node: Node | undefined, kind: string, more?: Partial<NestedDefinition>): NestedDefinition[] {
  const [name] = childrenOfType(node ?? null, "simple_identifier", "type_identifier");
  return name?.text ? [{ name: name.text.replaceAll("`", ""), kind, ...more }] : [];
}

const modifiersOf = (node: Node): string[] =>
  node.firstChild?.type === "modifiers" ? node.firstChild.namedChildren.map(({ text }) => text) : [];

const signature = (node: Node): Partial<Definition> => ({
  parameters: parametersOf(node, "function_value_parameters", /^(?:function_body|type_constraints|\{)$/),
});

function type(node: Node): Definition[] {
  const keyword = node.children.find((child) => /^(?:enum|interface|object)$/.test(child.type));
  return defined(node, keyword?.type ?? "class", {
    body: childrenOfType(node, "class_body", "enum_class_body")[0],
  });
}

/** Accessors on lines of their own follow their property as its siblings. */
function property(node: Node): Definition[] {
  const siblings = [node];
  for (let next = node.nextNamedSibling; next && /^[gs]etter$/.test(next.type); next = next.nextNamedSibling)
    siblings.push(next);
  const kind = modifiersOf(node).includes("const") ? "const" : "property";
  return defined(childrenOfType(node, "variable_declaration")[0], kind, { siblings });
}

function assignedLambda(callable: Node): NestedDefinition[] {
  const statement = callable.parent;
  if (statement?.type !== "property_declaration" || statement.parent?.type !== "statements") return [];
  return defined(childrenOfType(statement, "variable_declaration")[0], "function", {
    statement,
    isLocal: true,
  });
}

/** A primary constructor on a line below its class's name, with its annotations. */
const LOW_CONSTRUCTOR =
  /(?<=\bclass \w{1,200}(?:<.{1,200}>)?)(?:\s{1,80}(?:@[\w.]+(?:\(.{0,200}\))?|private|internal|protected|public|actual)){0,9}\s{1,80}constructor\(/g;

/** The grammar can take these for the start of an expression. A modifier in their place keeps their lines in the symbol. */
const TOP_ANNOTATIONS = /^(?:@[\w.]+(?:\([^()\n]*\))?(?: +|(?=\r?$)))+/gm;

/** The grammar takes the comment after the imports for a part of them, and misreads the other forms. */
const prepare = (lines: string[]): string[] =>
  lines
    .join("\n")
    .replace(/^(?:import|package) .*/gm, "")
    .replace(TOP_ANNOTATIONS, "public ")
    .replaceAll("fun interface ", "interface ")
    .replace(LOW_CONSTRUCTOR, (header) => `(${header.replace(/[^\n]/g, "")}`)
    .split("\n");

export const kotlin: Language = {
  name: "kotlin",
  grammars: { kt: "kotlin", kts: "kotlin" },
  definitions: {
    class_declaration: type,
    object_declaration: type,
    type_alias: (node) => defined(node, "type"),
    function_declaration: (node, parent) => defined(node, parent ? "method" : "function", signature(node)),
    secondary_constructor: (node) => [
      {
        name: "constructor",
        kind: "constructor",
        parameters: parametersOf(node, "function_value_parameters", /./),
      },
    ],
    property_declaration: property,
  },
  groups: ["companion_object", "class_body"],
  nested: {
    hint: /\b(?:fun|class) \w|\bfun [<`]|\bva[lr] .* = \{/,
    definitions: {
      function_declaration: (node) =>
        node.parent?.type === "statements"
          ? defined(node, "function", { ...signature(node), isLocal: true })
          : defined(node, "method", signature(node)),
      class_declaration: (node) =>
        node.parent?.type === "statements" ? defined(node, "class", { isLocal: true }) : [],
      lambda_literal: assignedLambda,
      setter: (node) => (node.lastChild?.type === "function_body" ? [SETTER] : []),
    },
  },
  prepare,
  multilineQuotes: ['"""'],
  blankableHeader:
    /^(?!.*\b(?:class|interface|object)\b)(?:.*\bfun .*|init |.*\b(?:constructor|get|set)\(.*)\{$/,
  isPublic: ({ node }) => !modifiersOf(node).some((it) => it === "private" || it === "internal"),
  imports: importsBy(/^import +([\w.]*\w)/gm),
  namespace: /^package +([\w.]+)/m,
  importScope: "namespace",
  hasTextFingerprint: true,
};
