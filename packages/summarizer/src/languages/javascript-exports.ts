// Finds exports that are separate from their definitions, in ES modules and in CommonJS.
import type { Node } from "web-tree-sitter";
import { childrenOfType, type ExportedName, field } from "./language.ts";

export const FUNCTION = /^(?:arrow_function|(?:generator_)?function(?:_expression)?)$/;

/** Splits `a = b = value` into its targets and its value. */
export function assignmentChain(assignment: Node | null): { targets: string[]; value: Node | null } {
  const targets: string[] = [];
  let value = assignment;
  for (; value?.type === "assignment_expression"; value = field(value, "right"))
    targets.push(field(value, "left")?.text ?? "");
  return { targets, value };
}

const keysOf = (object: Node): string[] =>
  childrenOfType(object, "shorthand_property_identifier", "pair", "method_definition").map(
    (member) => (field(member, "key") ?? field(member, "name") ?? member).text,
  );

/** Finds the local names inside a wrapper such as `memo(Button)` or `Object.assign(open, { close })`. */
function wrappedIn(value: Node | null): ExportedName[] {
  if (value?.type === "identifier") return [{ local: value.text }];
  if (value?.type === "object") return keysOf(value).map((local) => ({ local }));
  return value?.type === "call_expression"
    ? (field(value, "arguments")?.namedChildren ?? []).flatMap(wrappedIn)
    : [];
}

export function moduleExports(statement: Node): ExportedName[] {
  const [list] = childrenOfType(statement, "export_clause", "namespace_export");
  const source = field(statement, "source");
  if (list?.type === "export_clause") {
    return childrenOfType(list, "export_specifier").flatMap((it) => {
      const local = field(it, "name")?.text ?? "";
      return [field(it, "alias")?.text ?? local, ...(source ? [] : [{ local }])];
    });
  }
  if (list) return [list.lastChild?.text ?? ""];
  if (source) return [`* from ${source.text.slice(1, -1)}`];
  const value = field(statement, "value") ?? childrenOfType(statement, "identifier")[0];
  if (!value || FUNCTION.test(value.type) || value.type === "class") return [];
  return value.type === "identifier" ? [value.text] : ["default", ...wrappedIn(value)];
}

export function commonJsExports(assignment: Node): ExportedName[] {
  const { targets, value } = assignmentChain(assignment);
  if (targets.includes("module.exports")) {
    if (value?.type === "object") return keysOf(value);
    return value?.type === "identifier" ? [value.text] : wrappedIn(value);
  }
  const names = targets.flatMap((target) => target.match(/^(?:module\.)?exports\.([\w$]+)$/)?.[1] ?? []);
  return value?.type === "identifier" && names.length > 0 ? [...names, { local: value.text }] : [];
}
