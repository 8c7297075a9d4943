import { anyPattern } from "@lorepin/core-store/internal";
import type { Node } from "web-tree-sitter";
import { assignmentChain, commonJsExports, FUNCTION, moduleExports } from "./javascript-exports.ts";
import { nested } from "./javascript-nested.ts";
import {
  childrenOfType,
  container,
  type Definition,
  field,
  importsBy,
  type Language,
  named,
  siblingPath,
} from "./language.ts";

const WRAPPERS = ["export_statement", "expression_statement", "parenthesized_expression", "unary_expression"];
/** Matches the header of a function, array or type. `HOLDS_SYMBOLS` exempts IIFEs, classes and test suites. */
const OPENS_BODY = anyPattern([
  /.*\)(?::[^{}=]*)? ?\{|.*=> ?\{/,
  /.*= \[/,
  /(?:export |declare )*(?:interface|enum|type \w).*\{/,
]);
const HOLDS_SYMBOLS = /[(!}]|.*; ?\(function|.*\b(?:class|namespace|extends \w+\(|describe|suite)\b/;
const EXTENSIONS = ["ts", "tsx", "js", "jsx", "mts", "mjs", "cts", "cjs", "d.ts", "json", "vue"];

function fromValue(name: string, value: Node | null, plain: string): Definition {
  const type = value?.type ?? "";
  if (FUNCTION.test(type)) return { name, kind: "function", callable: value };
  if (type === "class") return { name, kind: "class", body: field(value, "body") };
  return { name, kind: plain, body: type === "object" ? value : undefined };
}

function namesIn(pattern: Node | null): string[] {
  if (!pattern) return [];
  if (pattern.type.includes("identifier")) return [pattern.text];
  const inner = field(pattern, "value") ?? field(pattern, "left");
  return (inner ? [inner] : pattern.namedChildren).flatMap(namesIn);
}

function variables(node: Node): Definition[] {
  const kind = node.firstChild?.text ?? "const";
  return childrenOfType(node, "variable_declarator").flatMap((declarator) => {
    const { targets, value } = assignmentChain(field(declarator, "value"));
    if (value?.text.startsWith("require(") && node.parent?.type !== "export_statement") return [];
    const isPublic = targets.some((target) => /^(?:module\.)?exports\b/.test(target)) || undefined;
    return namesIn(field(declarator, "name")).map((name) => ({
      ...fromValue(name, value, kind),
      isPublic,
      part: declarator,
    }));
  });
}

function method(node: Node): Definition[] {
  const value = field(node, "value");
  const name = field(node, "name") ?? field(node, "property") ?? field(node, "key");
  return FUNCTION.test(value?.type ?? "") ? named(name, "method", { callable: value }) : [];
}

/** `exports.a = …`, `A.prototype.b = …` and `a.b = function …`. */
function assigned(target: string, value: Node | null): Definition[] {
  if (value?.type === "identifier" || !/^[\w$.]+$/.test(target) || target === "exports") return [];
  if (target === "module.exports") {
    const name = field(value, "name")?.text ?? "default";
    return value?.type === "object" ? [] : [{ ...fromValue(name, value, "const"), isPublic: true }];
  }
  const parts = target
    .replace(/^module\./, "")
    .replace(".prototype.", ".")
    .split(".");
  const found = { ...fromValue(parts.pop() ?? "", value, "const"), isPublic: true };
  if (parts.join() === "exports") return [found];
  return found.kind === "function" ? [{ ...found, owner: parts.join(".") || undefined }] : [];
}

function assignments(node: Node): Definition[] {
  const { targets, value } = assignmentChain(node);
  return targets.flatMap((target) => assigned(target, value));
}

/** Older scripts wrap everything in an immediately invoked function, or in a factory that is passed to one. */
function iifeBody(call: Node): Node | undefined {
  const callee = field(call, "function");
  const called = callee?.type === "member_expression" ? field(callee, "object") : callee;
  const own = called?.type === "parenthesized_expression" ? called.firstNamedChild : called;
  if (!FUNCTION.test(own?.type ?? "")) return undefined;
  const factory = field(call, "arguments")?.lastNamedChild;
  return field(FUNCTION.test(factory?.type ?? "") ? factory : own, "body") ?? undefined;
}

function testCase(node: Node): Definition[] {
  const callee = field(node, "function")?.text.match(/^(describe|suite|test|it)\b/)?.[1];
  const [title, ...rest] = (callee && field(node, "arguments")?.namedChildren) || [];
  if (!title?.type.includes("string")) return [];
  const body = callee === "describe" || callee === "suite" ? field(rest.at(-1), "body") : null;
  return [{ name: title.text.slice(1, -1), kind: "test", isPublic: false, body }];
}

const defaultExport = (node: Node): Definition[] =>
  node.parent?.type === "export_statement"
    ? [fromValue(field(node, "name")?.text ?? "default", node, "const")]
    : [];

/** The files that a module's path can mean. TypeScript imports `a.js` and means `a.ts`. */
export function moduleFiles(path: string): string[] {
  const stem = path.replace(/\.[cm]?jsx?$|\/$/, "");
  return [
    path,
    ...[stem, stem === "." ? "index" : `${stem}/index`].flatMap((it) =>
      EXTENSIONS.map((ending) => `${it}.${ending}`),
    ),
  ];
}

export const javascript: Language = {
  name: "javascript",
  grammars: { js: "javascript", jsx: "javascript", mjs: "javascript", cjs: "javascript" },
  interpreters: /\b(?:node|bun|deno)\b/,
  definitions: {
    function_declaration: "function",
    generator_function_declaration: "function",
    class_declaration: container("class"),
    method_definition: "method",
    field_definition: method,
    pair: method,
    lexical_declaration: variables,
    variable_declaration: variables,
    assignment_expression: assignments,
    generator_function: defaultExport,
    call_expression: testCase,
    function_expression: defaultExport,
    arrow_function: defaultExport,
    class: defaultExport,
  },
  wrappers: WRAPPERS,
  embedded: { call_expression: iifeBody },
  nested,
  multilineQuotes: ["`"],
  blankableHeader: new RegExp(`^(?!${HOLDS_SYMBOLS.source})(?:${OPENS_BODY.source})$`),
  blankableLine: { pattern: /^import [\w$ ,{}*]+ from (["'])[^"'`]*\1;?\r?$/, placeholder: ";" },
  isPublic({ node, name, parent, modifiers }) {
    if (parent && parent.kind !== "namespace") return !/^[#_]/.test(name) && !/\bprivate\b/.test(modifiers());
    return /^(?:export_statement|ambient_declaration)$/.test(node.parent?.type ?? "");
  },
  exports: { export_statement: moduleExports, assignment_expression: commonJsExports },
  imports: importsBy(
    /(?<![.\w$])(?:from(?<=(?:[}*/]|\b(?:import|export|as|type|typeof)\s+[^\s"']+)\s*from)\s*|import\s*(?:\(\s*)?|require\(\s*)["']([^"'\n?]{1,300})(?:\?[\w&=.-]*)?["']/g,
  ),
  hasAliases: true,
  resolveImport: ({ from: path }, from) =>
    path.startsWith(".") ? [moduleFiles(siblingPath(from, path))] : [],
};

export const typescript: Language = {
  ...javascript,
  name: "typescript",
  grammars: { ts: "typescript", mts: "typescript", cts: "typescript", tsx: "tsx" },
  interpreters: /\b(?:tsx|ts-node)\b/,
  definitions: {
    ...javascript.definitions,
    function_signature: "function",
    abstract_class_declaration: container("class"),
    abstract_method_signature: "method",
    public_field_definition: method,
    interface_declaration: "interface",
    type_alias_declaration: "type",
    enum_declaration: "enum",
    internal_module: container("namespace"),
    module: container("namespace"),
  },
  wrappers: [...WRAPPERS, "ambient_declaration"],
  groups: ["statement_block"],
};
