import { findNodeAtLocation, getNodeValue, type Node } from "jsonc-parser";
import { readDocument } from "../decode.ts";
import { badFile } from "../errors.ts";
import { lineAt, parseJsonc } from "../jsonc.ts";
import { oneLine } from "../text.ts";
import { type ConfigFile, EXECUTABLE_SECTIONS } from "./files.ts";
import { propertiesOf, wrongValue } from "./read.ts";

/** One entry of a config file that can run something, such as an agent. Each feature checks the shape of its own. */
export interface ConfigDeclaration extends ConfigFile {
  /** Such as "agents". */
  section: string;
  name: string;
  value: unknown;
  /** The line of a place inside the value, or of the nearest one around it. */
  lineOf(path: (string | number)[]): number;
}

function nearest(node: Node, path: (string | number)[]): Node {
  return findNodeAtLocation(node, path) ?? nearest(node, path.slice(0, -1));
}

const idOf = (node: Node, index: number): string =>
  String(new Map(propertiesOf(node)).get("id")?.value ?? index + 1);

type NamedNode = [name: string, value: Node];

/** The entries of a list are named by their ids. */
const entriesOf = (node: Node | undefined): NamedNode[] =>
  node?.type === "array"
    ? (node.children ?? []).map((child, index) => [idOf(child, index), child])
    : propertiesOf(node);

export function declarationsIn(source: ConfigFile): ConfigDeclaration[] {
  const text = readDocument(source.file);
  // JSON would let the last of two count, and the first would silently never run.
  const distinct = (entries: NamedNode[], what: string): NamedNode[] => {
    const [, duplicate] =
      [...Map.groupBy(entries, ([name]) => name).values()].find((same) => same.length > 1) ?? [];
    if (!duplicate) return entries;
    const problem = `${source.file} has ${what}${oneLine(duplicate[0])} a second time at line ${lineAt(text, duplicate[1].offset)}.`;
    throw badFile(problem, "Join the two, or give each its own name.");
  };
  const sections = entriesOf(parseJsonc(text, source.file)).filter(([name]) =>
    EXECUTABLE_SECTIONS.includes(name),
  );
  return distinct(sections, "").flatMap(([section, node]) => {
    const type = section === "automations" ? "array" : "object";
    if (node.type !== type) throw wrongValue(source.file, section, lineAt(text, node.offset), `an ${type}`);
    return distinct(entriesOf(node), type === "array" ? "the id " : "").map(([name, entry]) => ({
      ...source,
      section,
      name,
      value: getNodeValue(entry),
      lineOf: (path) => lineAt(text, nearest(entry, path).offset),
    }));
  });
}
