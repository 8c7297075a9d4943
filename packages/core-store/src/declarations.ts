// The parts of a config file that can run something, entry by entry. Each feature checks the shape of its own.
import { findNodeAtLocation, getNodeValue, type Node } from "jsonc-parser";
import { propertiesOf, readConfigText } from "./config.ts";
import { type ConfigFile, GUARDED } from "./config-files.ts";
import { LorepinError } from "./errors.ts";
import { lineAt, parseJsonc } from "./jsonc.ts";

export interface Declaration extends ConfigFile {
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

/** Of two keys with one name the last counts, as everywhere in JSON. */
const entriesOf = (node: Node | undefined): [name: string, value: Node][] =>
  node?.type === "array"
    ? (node.children ?? []).map((child, index) => [String(index + 1), child])
    : [...new Map(propertiesOf(node))];

export function declarationsIn(source: ConfigFile): Declaration[] {
  const text = readConfigText(source.file);
  const sections = entriesOf(parseJsonc(text, source.file)).filter(([name]) => GUARDED.includes(name));
  return sections.flatMap(([section, node]) => {
    const type = section === "automations" ? "array" : "object";
    if (node.type !== type) {
      const problem = `${source.file} has a wrong ${section} at line ${lineAt(text, node.offset)}.`;
      throw new LorepinError("BAD_FILE", problem, { hint: `Make it an ${type}.` });
    }
    return entriesOf(node).map(([name, entry]) => ({
      ...source,
      section,
      name,
      value: getNodeValue(entry),
      lineOf: (path) => lineAt(text, nearest(entry, path).offset),
    }));
  });
}
