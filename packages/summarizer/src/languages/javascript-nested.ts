// Finds the functions inside functions, the methods of objects that are returned or passed, and setters.
import { anyPattern } from "@lorepin/core-store/internal";
import type { Node } from "web-tree-sitter";
import { FUNCTION } from "./javascript-exports.ts";
import { field, type Language, local, type NestedDefinition, named, SETTER } from "./language.ts";

const FUNCTIONS = ["method_definition", "arrow_function", "function_expression"];
/** Expressions whose value can be that of their last child. */
const CHOICE = /^(?:binary|ternary|parenthesized)_expression$/;
/** Calls that return the function that they are given, or one that stands for it. */
const FUNCTION_WRAPPER = /^(?:\w+\.)?(?:useCallback|memo|forwardRef|debounce|throttle)$/;

const FUNCTION_START = /(?:async )?(?:function\b|[\w$]+ =>|(?:<.*>)?\((?:.*=>|[{[]?\r?$))/;
const METHOD_NAME = /(?!(?:if|for|while|switch|catch|function)\b)(?:[\w$]+|\[[\w.]+\]|"[^"]+"|'[^']+')/;
const SIGNATURE = /(?:<.*>)? ?\((?:[^()\n]*\)(?::.*)? \{|.*\)(?::.*)? \{\r?$)/;
/** Matches the first line of most nested definitions, and few other lines. */
const HINT = anyPattern([
  /\b(?:function[ *]+|class )[\w$]/,
  new RegExp(String.raw`(?: =|[\w$"'\]]:) +${FUNCTION_START.source}| =\r?$`),
  /(?:useCallback|memo|forwardRef|debounce|throttle)[(<]/,
  new RegExp(String.raw`(?:^|[{,] )[ \t]*(?:async |[gs]et )?\*?${METHOD_NAME.source}${SIGNATURE.source}`),
  /^[ \t]*\}?\)(?::.*)? \{\r?$/,
]);

/** Names a function after the variable, key or property that it is assigned to, or else by its own name. */
function functionValue(callable: Node): NestedDefinition[] {
  let holder = callable.parent;
  if (holder?.type === "arguments" && FUNCTION_WRAPPER.test(field(holder.parent, "function")?.text ?? ""))
    holder = holder.parent?.parent ?? null;
  const statement = holder?.parent ?? undefined;
  if (holder?.type === "variable_declarator" && field(holder, "name")?.type === "identifier")
    return local(field(holder, "name"), "function", { callable, statement, part: holder });
  if (holder && /^pair$|field_definition$/.test(holder.type)) {
    const name = field(holder, "key") ?? field(holder, "name") ?? field(holder, "property");
    return named(name, "method", { callable, statement: holder });
  }
  if (holder?.type === "assignment_expression" && statement?.type === "expression_statement") {
    const target = field(holder, "left");
    if (target?.text === "module.exports") return [];
    if (target?.type === "identifier") return local(target, "function", { callable, statement });
    return named(field(target, "property"), "method", { callable, statement });
  }
  return local(field(callable, "name"), "function");
}

/** `export default isSupported && function name() {}`, or a default export that holds functions. */
function defaultValue(statement: Node): NestedDefinition[] {
  const value = field(statement, "value");
  if (!value || FUNCTION.test(value.type) || value.type === "class") return [];
  let last: Node | null = value;
  while (last && CHOICE.test(last.type)) last = last.lastNamedChild;
  if (last && FUNCTION.test(last.type))
    return [
      { name: field(last, "name")?.text ?? "default", kind: "function", callable: last, isPublic: true },
    ];
  const hasFunction = value.descendantsOfType(FUNCTIONS).length > 0;
  return hasFunction ? [{ name: "default", kind: "const", isPublic: true }] : [];
}

const declared =
  (kind: string) =>
  (node: Node): NestedDefinition[] =>
    local(field(node, "name"), kind);

export const nested: Language["nested"] = {
  hint: HINT,
  exceptIn: /^(?:(?:export |declare )*(?:interface|enum|type) \w|(?:it|test)[.(])/,
  definitions: {
    function_declaration: declared("function"),
    generator_function_declaration: declared("function"),
    class_declaration: declared("class"),
    method_definition: (node) => {
      const name = field(node, "name");
      return [...named(name, "method"), ...(name?.previousSibling?.type === "set" ? [SETTER] : [])];
    },
    arrow_function: functionValue,
    function_expression: functionValue,
    generator_function: functionValue,
    export_statement: defaultValue,
  },
};
