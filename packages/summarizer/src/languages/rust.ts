import { posix } from "node:path";
import type { Node } from "web-tree-sitter";
import { container, type Definition, field, type Language, local, named, textStart } from "./language.ts";

/** `a::{b, c::{d}}` is `a::b` and `a::c::d`. */
function usedPaths(tree: string): string[] {
  const [paths, prefixes] = [[] as string[], [""]];
  for (const [, part = "", after] of tree.replace(/\/\/.*/g, "").matchAll(/([^{},]*)([{},]|$)/g)) {
    const path = prefixes.at(-1) + part.trim();
    if (after === "{") prefixes.push(path);
    else if (part.trim()) paths.push(path.replace(/::self$/, ""));
    if (after === "}" && prefixes.length > 1) prefixes.pop();
  }
  return paths;
}

const typeName = (node: Node | null): string =>
  textStart(node)
    ?.replace(/<.*/s, "")
    .match(/\b\w+(?=\W*$)/)?.[0] ??
  textStart(node) ??
  "";

function implementation(node: Node): Definition[] {
  const [owner, trait] = [typeName(field(node, "type")), field(node, "trait")];
  const name = trait ? `${typeName(trait)} for ${owner}` : owner;
  return [{ name, kind: "impl", body: field(node, "body"), isPublic: true }];
}

const callable = (node: Node, parent: Definition | undefined): Definition[] =>
  named(field(node, "name"), parent && parent.kind !== "module" ? "method" : "function");

/** The folder that holds a file's submodules. */
const folderOf = (file: string): string =>
  /(?:^|\/)(?:mod|lib|main)\.rs$/.test(file) ? posix.dirname(file) : file.slice(0, -3);

export const rust: Language = {
  name: "rust",
  grammars: { rs: "rust" },
  definitions: {
    function_item: callable,
    function_signature_item: callable,
    struct_item: "struct",
    union_item: "union",
    enum_item: "enum",
    type_item: (node, parent) => (parent?.kind === "impl" ? [] : named(field(node, "name"), "type")),
    const_item: "const",
    static_item: "static",
    trait_item: container("trait"),
    impl_item: implementation,
    mod_item: container("module"),
    macro_definition: (node) =>
      named(field(node, "name"), "macro", {
        isPublic: node.previousNamedSibling?.text.includes("macro_export") === true,
      }),
  },
  groups: ["foreign_mod_item", "declaration_list"],
  wrappers: ["expression_statement"],
  // Macros such as `cfg_if!` wrap whole items.
  embedded: {
    macro_invocation: ({ lastChild: body }) =>
      body && /^\{.*\b(?:fn|struct|enum|mod|impl|trait|use|static|type|const) /s.test(body.text)
        ? body
        : undefined,
  },
  nested: {
    hint: /^\s*(?:[\w()"]+ )*fn \w/,
    keyword: /\bfn +(\w+)/g,
    exceptIn: /^macro_rules!/,
    definitions: {
      function_item: (node) =>
        node.parent?.type === "block"
          ? local(field(node, "name"), "function")
          : named(field(node, "name"), "method"),
    },
  },
  blankableHeader: /^(?:[\w()"]+ )*(?:fn|struct|enum|macro_rules!) .*\{$/,
  blankableLine: { pattern: /^use [\w:{}, *]+;\r?$/, placeholder: ";" },
  lineComment: /^\s*(?:\/\/|#\[(?!macro_export).*\]\s*(?:\/\/.*)?$)/,
  isPublic: ({ parent, modifiers }) =>
    modifiers().startsWith("pub") || parent?.kind === "trait" || parent?.name.includes(" for ") === true,
  exports: {
    use_declaration: (node) =>
      node.text.startsWith("pub")
        ? usedPaths(field(node, "argument")?.text ?? "").map(
            (path) => path.match(/\b\w+(?:::\*)?$/)?.[0] ?? path,
          )
        : [],
  },
  imports: {
    pattern: /\b(?:use +([\w:{][^;]{0,5000})|mod +(\w+) *);/g,
    read: ([, tree, module]) =>
      (tree ? usedPaths(tree) : [`self::${module}`]).map((path) => {
        const parts = path.replace(/(?<!\s)\s+as\s.*/s, "").split("::");
        const last = parts.length > 1 ? parts.splice(-1) : [];
        return { from: parts.join("::"), names: last };
      }),
  },
  resolveImport({ from: module, names = [] }, from) {
    const [first = "", ...rest] = [...module.split("::"), ...names];
    const crate = from.match(/^(?:.*\/)?src(?=\/)/)?.[0] ?? posix.dirname(from);
    const starts: Record<string, string[]> = {
      crate: [crate],
      self: [folderOf(from), posix.dirname(from)],
      super: [`${folderOf(from)}/..`],
    };
    // Any other first part is a module beside this one, or another crate of the workspace.
    const crates = [first, first.replaceAll("_", "-")].map((name) => `**/${name}/src`);
    const roots = Object.hasOwn(starts, first)
      ? (starts[first] ?? [])
      : [`${folderOf(from)}/${first}`, ...crates];
    const parts = rest.map((part) => (part === "super" ? ".." : part));
    const longestFirst = [...parts, ""].map((_, index) => parts.slice(0, parts.length - index));
    const modules = longestFirst.flatMap((it) => roots.map((root) => posix.join(root, ...it)));
    return [modules.flatMap((it) => [`${it}.rs`, posix.join(it, "mod.rs"), posix.join(it, "lib.rs")])];
  },
};
