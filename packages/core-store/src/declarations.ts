// The parts of a config file that can run something, entry by entry. Each feature checks the shape of its own.

import { findNodeAtLocation, getNodeValue, type Node } from "jsonc-parser";
import { propertiesOf, readConfigText } from "./config.ts";
import { type ConfigFile, GUARDED } from "./config-files.ts";
import { LorepinError } from "./errors.ts";
import { lineAt, parseJsonc } from "./jsonc.ts";
import { oneLine } from "./text.ts";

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

const idOf = (node: Node, index: number): string =>
  String(new Map(propertiesOf(node)).get("id")?.value ?? index + 1);

/** Of two keys with one name the last counts, as everywhere in JSON. A list's entries go by their ids. */
const entriesOf = (node: Node | undefined): [name: string, value: Node][] =>
  node?.type === "array"
    ? (node.children ?? []).map((child, index) => [idOf(child, index), child])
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
    const entries = entriesOf(node);
    const [, twin] =
      [...Map.groupBy(entries, ([name]) => name).values()].find((same) => same.length > 1) ?? [];
    if (twin) {
      const problem = `${source.file} has the id ${oneLine(twin[0])} a second time at line ${lineAt(text, twin[1].offset)}.`;
      throw new LorepinError("BAD_FILE", problem, { hint: "Give each its own." });
    }
    return entries.map(([name, entry]) => ({
      ...source,
      section,
      name,
      value: getNodeValue(entry),
      lineOf: (path) => lineAt(text, nearest(entry, path).offset),
    }));
  });
}
