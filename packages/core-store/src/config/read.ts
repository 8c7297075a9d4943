import { getNodeValue, type Node } from "jsonc-parser";
import { readDocument } from "../decode.ts";
import { badFile, type LorepinError } from "../errors.ts";
import { lineAt, parseJsonc } from "../jsonc.ts";
import { type ConfigFile, EXECUTABLE_SECTIONS } from "./files.ts";
import type { SettingsGroup } from "./settings.ts";

export const propertiesOf = (node: Node | undefined): [name: string, value: Node][] =>
  (node?.children ?? []).map(({ children = [] }) => [children[0]?.value, children[1] as Node]);

/** What the config files say together. */
export interface MergedConfig {
  /** By group, and then by name. */
  values: Record<string, Record<string, unknown>>;
  /** By a key such as "llm.model", the file that each setting comes from, unless it is a default. */
  origins: Map<string, ConfigFile>;
  /** A message for each setting that was ignored, with its file and the reason. */
  ignored: string[];
}

/** The error for a value of the wrong type or range. `expects` completes "Make it". */
export const wrongValue = (file: string, key: string, line: number, expects: string): LorepinError =>
  badFile(`${file} has a wrong ${key} at line ${line}.`, `Make it ${expects}.`);

function addFile(
  { values, origins, ignored }: MergedConfig,
  source: ConfigFile,
  groups: SettingsGroup[],
): void {
  const { file, scope } = source;
  const text = readDocument(file);
  for (const [groupName, groupNode] of propertiesOf(parseJsonc(text, file))) {
    if (groupName === "$schema" || EXECUTABLE_SECTIONS.includes(groupName)) continue;
    const group = groups.find(({ name }) => name === groupName);
    if (!group) ignored.push(`${groupName} in ${file} is unknown`);
    else if (groupNode.type !== "object")
      throw wrongValue(file, groupName, lineAt(text, groupNode.offset), "an object");
    for (const [name, node] of group ? propertiesOf(groupNode) : []) {
      const key = `${groupName}.${name}`;
      const setting = group && Object.hasOwn(group.settings, name) ? group.settings[name] : group?.each;
      if (!setting) ignored.push(`${key} in ${file} is unknown`);
      else if (setting.userOnly && scope !== "user") ignored.push(`${key} in ${file} is the user's to set`);
      else if (!setting.accepts(getNodeValue(node)))
        throw wrongValue(file, key, lineAt(text, node.offset), setting.expects);
      else {
        values[groupName] = { ...values[groupName], [name]: getNodeValue(node) };
        origins.set(key, source);
      }
    }
  }
}

/**
 * Merges the files in order. Unknown settings are listed rather than refused, since a teammate's newer Lorepin
 * may have written them.
 */
export function readConfig(files: ConfigFile[], groups: SettingsGroup[]): MergedConfig {
  const values = Object.fromEntries(groups.map(({ name, defaults }) => [name, { ...defaults }]));
  const config: MergedConfig = { values, origins: new Map(), ignored: [] };
  for (const file of files) addFile(config, file, groups);
  return config;
}
