import type { Node } from "web-tree-sitter";
import { beside, childrenOfType, container, type Found, field, type Language, named } from "./language.ts";

const method = (node: Node, parent: Found | undefined): Found[] =>
  named(field(node, "name"), parent ? "method" : "function");

function call(node: Node, parent: Found | undefined): Found[] {
  const name = field(node, "method")?.text ?? "";
  const [first, ...rest] = field(node, "arguments")?.namedChildren ?? [];
  if (first?.type === "method")
    return method(first, parent).map((it) => ({ ...it, callable: first, isPublic: name !== "private" }));
  if (name.startsWith("attr_") && first)
    return [first, ...rest].map(({ text }) => ({ name: text.replace(/^:/, ""), kind: "property" }));
  if (!first || !/^(?:describe|context|it|test)$/.test(name)) return [];
  const body = /describe|context/.test(name) ? field(field(node, "block"), "body") : null;
  return [{ name: first.text.replace(/^["']|["']$/g, ""), kind: "test", isPublic: false, body }];
}

export const ruby: Language = {
  name: "ruby",
  grammars: { rb: "ruby", rake: "ruby", gemspec: "ruby" },
  interpreters: /\bruby\b/,
  definitions: {
    class: container("class"),
    module: container("module"),
    method,
    singleton_method: method,
    assignment: (node) =>
      field(node, "left")?.type === "constant" ? named(field(node, "left"), "const") : [],
    call,
  },
  groups: ["singleton_class", "body_statement", "if", "unless", "then", "else", "begin"],
  isPublic({ node }) {
    if (node.type !== "method") return true;
    const labels = childrenOfType(node.parent, "identifier").filter(({ text }) =>
      /^(?:private|protected|public)$/.test(text),
    );
    return labels.findLast(({ startIndex }) => startIndex < node.startIndex)?.text !== "private";
  },
  imports: {
    pattern: /\b(?:require(_relative)?|autoload[( ]+:\w+,)[( ]*["']([^"'\n#]{1,300})["']/g,
    read: ([, isRelative, path = ""]) => [{ from: isRelative && !path.startsWith(".") ? `./${path}` : path }],
  },
  locate({ from: path }, from) {
    const file = `${path.replace(/\.rb$/, "")}.rb`;
    return [
      path.startsWith(".")
        ? [beside(from, file)]
        : [`**/lib/${file}`, `**/test/${file}`, `**/spec/${file}`, file],
    ];
  },
};
