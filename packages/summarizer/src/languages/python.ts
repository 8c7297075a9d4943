import type { Node } from "web-tree-sitter";
import {
  container,
  type Definition,
  field,
  type Language,
  local,
  type NestedDefinition,
  named,
  SETTER,
  siblingPath,
} from "./language.ts";
import { pythonIn } from "./notebook.ts";

function targets(node: Node | null): string[] {
  if (node?.type === "identifier") return [node.text];
  return node?.type.includes("pattern") ? node.namedChildren.flatMap(targets) : [];
}

function variables(node: Node, parent: Definition | undefined): Definition[] {
  if (parent) return [];
  const value = field(node, "right");
  const own = targets(field(node, "left")).filter((name) => name !== "__all__");
  return [
    ...own.map((name) => ({ name, kind: "var" })),
    ...(value?.type === "assignment" ? variables(value, parent) : []),
  ];
}

function nestedDefinition(node: Node): NestedDefinition[] {
  const { parent } = node;
  const statement = parent?.type === "decorated_definition" ? parent : node;
  const name = field(node, "name");
  if (node.type === "class_definition") return local(name, "class", { statement });
  if (statement.parent?.parent?.type !== "class_definition") return local(name, "function", { statement });
  const isSetter =
    statement !== node &&
    statement.namedChildren.some((it) => it.type === "decorator" && /^@[\w.]+\.setter\b/.test(it.text));
  return [...named(name, "method", { statement }), ...(isSetter ? [{ ...SETTER, statement }] : [])];
}

const splitNames = (names: string): string[] =>
  names
    .replace(/#.*/g, "")
    .split(",")
    .flatMap((item) => item.match(/[\p{L}_][\p{L}\p{N}_.]*/u) ?? []);

export const python: Language = {
  name: "python",
  grammars: { py: "python", pyi: "python", pyw: "python" },
  interpreters: /\bpython/,
  definitions: {
    function_definition: (node, parent) => named(field(node, "name"), parent ? "method" : "function"),
    class_definition: container("class"),
    assignment: variables,
    type_alias_statement: (node) => named(field(node, "left")?.descendantsOfType("identifier")[0], "type"),
  },
  wrappers: ["decorated_definition", "expression_statement"],
  groups: [
    "block",
    "if_statement",
    "elif_clause",
    "else_clause",
    "try_statement",
    "except_clause",
    "finally_clause",
    "with_statement",
  ],
  nested: {
    hint: /^\s+(?:async +)?(?:def|class|type)\s/,
    keyword: /\bdef(?<=\.setter\s{1,80}def)|\b(?:def|class) +([^\s(:[]+)/g,
    exceptIn: /[([{]$|^(?:async )?def test_/,
    definitions: { function_definition: nestedDefinition, class_definition: nestedDefinition },
  },
  isPublic: ({ name }) => !name.startsWith("_") || name.endsWith("__"),
  exports: {
    assignment: (node) =>
      field(node, "left")?.text === "__all__"
        ? node.descendantsOfType("string_content").map(({ text }) => text)
        : [],
  },
  imports: {
    pattern:
      /from(?<=^[ \t]{0,80}from) +(\S+) +import *(\([^()]*\)|.*)|import(?<=^[ \t]{0,80}import) +(.+)/gm,
    read: ([, from, names = "", modules = ""]) =>
      from ? [{ from, names: splitNames(names) }] : splitNames(modules).map((module) => ({ from: module })),
  },
  docstrings: {
    ofFile: /^(?:[ \t]*(?:#.*)?\r?\n)*[ru]?("""|'''|"|')([\s\S]*?)(?:\1|$)/i,
    ofDefinition: /^(?:(?!:\s*\n)[\s\S])*:\s*\n[ \t]*[ru]?("""|'''|"|')([\s\S]*?)(?:\1|$)/i,
  },
  multilineQuotes: ['"""', "'''"],
  blankableHeader: /^(?:async def|def|class) .*:$|^(?!def |async |class |from |__all__).*[([{]$/,
  blankableLine: { pattern: /^(?:from [\w.]+ )?import [\w., ]+\r?$/, placeholder: "0" },
  resolveImport({ from: module, names = [] }, from) {
    const [, dots = "", name = ""] = module.match(/^(\.*)(.*)/) ?? [];
    const path = name.replaceAll(".", "/");
    const base = dots
      ? siblingPath(from, "../".repeat(dots.length - 1) + path).replace(/\/$/, "")
      : `**/${path}`;
    const files = (it: string): string[] =>
      [`${it}.py`, `${it}/__init__.py`, `${it}.pyi`].map((file) => file.replace(/^\.\//, ""));
    return names.length === 0
      ? [files(base)]
      : names.map((it) => [...files(`${base}/${it}`), ...files(base)]);
  },
};

export const notebook: Language = {
  ...python,
  grammars: { ipynb: "python" },
  interpreters: undefined,
  // Nothing imports a notebook, so its many variables may be left out of a dense outline.
  isPublic: (site) => site.node.type !== "assignment" && python.isPublic(site),
  codeIn: pythonIn,
  hasTextFingerprint: true,
};
