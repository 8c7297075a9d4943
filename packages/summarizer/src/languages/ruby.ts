import type { Node } from "web-tree-sitter";
import {
  cachePerBody,
  childrenOfType,
  container,
  type Definition,
  field,
  type Language,
  labelAbove,
  labelsOf,
  named,
  siblingPath,
} from "./language.ts";
import { RUBY_FILES } from "./paths.ts";

const method = (node: Node, parent: Definition | undefined): Definition[] =>
  named(field(node, "name"), parent ? "method" : "function");

const bare = ({ text }: Node): string => text.replace(/^[:"']|["']$/g, "");

function call(node: Node, parent: Definition | undefined): Definition[] {
  const name = field(node, "method")?.text ?? "";
  const [first, ...rest] = field(node, "arguments")?.namedChildren ?? [];
  if (!first) return [];
  if (first.type.endsWith("method"))
    return method(first, parent).map((it) => ({
      ...it,
      callable: first,
      isPublic: !name.startsWith("private"),
    }));
  if (name.startsWith("attr_")) return [first, ...rest].map((it) => ({ name: bare(it), kind: "property" }));
  if (name === "alias_method" && first.type === "simple_symbol")
    return [{ name: bare(first), kind: "alias" }];
  if (!/^(?:describe|context|it|test)$/.test(name)) return [];
  const body = /describe|context/.test(name) ? field(field(node, "block"), "body") : null;
  return [{ name: bare(first), kind: "test", isPublic: false, body }];
}

/** `Point = Struct.new(:x) do` has members too. */
function constant(node: Node): Definition[] {
  const body = field(field(field(node, "right"), "block"), "body");
  return field(node, "left")?.type === "constant" ? named(field(node, "left"), "const", { body }) : [];
}

const visibilityIn = cachePerBody((body) => {
  const calls = childrenOfType(body, "call").filter((it) => field(it, "method")?.text.startsWith("private"));
  return {
    hidden: new Set(calls.flatMap((it) => field(it, "arguments")?.namedChildren.map(bare) ?? [])),
    labels: labelsOf(childrenOfType(body, "identifier")).filter(({ text }) =>
      /^(?:private|protected|public)$/.test(text),
    ),
  };
});

/** A method is private if it is below a bare `private`, or is named in a `private` call. */
function isPrivate(node: Node, name: string): boolean {
  const { hidden, labels } = visibilityIn(node.parent ?? node);
  return (
    hidden.has(name) || (/^(?:method|call|alias)$/.test(node.type) && labelAbove(labels, node) === "private")
  );
}

export const ruby: Language = {
  name: "ruby",
  grammars: { rb: "ruby", rake: "ruby", gemspec: "ruby" },
  fileNames: RUBY_FILES,
  interpreters: /\bruby\b/,
  definitions: {
    class: container("class"),
    module: container("module"),
    method,
    singleton_method: method,
    assignment: constant,
    alias: "alias",
    call,
  },
  groups: ["singleton_class", "body_statement", "if", "unless", "then", "else", "begin"],
  embedded: {
    call: (node) =>
      (/^(?:included|prepended|class_methods|class_eval|module_eval|concerning)$/.test(
        field(node, "method")?.text ?? "",
      ) &&
        field(field(node, "block"), "body")) ||
      undefined,
  },
  isPublic: ({ node, name }) => !isPrivate(node, name),
  imports: {
    pattern: /\b(?:require(_relative)?|autoload[( ]+:\w+,)[( ]*["']([^"'\n#]{1,300})["']/g,
    read: ([, isRelative, path = ""]) => [{ from: isRelative && !path.startsWith(".") ? `./${path}` : path }],
  },
  resolveImport({ from: path }, from) {
    const file = `${path.replace(/\.rb$/, "")}.rb`;
    return [
      path.startsWith(".")
        ? [siblingPath(from, file)]
        : [`**/lib/${file}`, `**/test/${file}`, `**/spec/${file}`, file],
    ];
  },
};
