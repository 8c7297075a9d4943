import { getNodeValue, type Node } from "jsonc-parser";
import { type Config, type ConfigFile, DEFAULT_CONFIG, GUARDED } from "./config-files.ts";
import { readDocument } from "./decode.ts";
import { LorepinError } from "./errors.ts";
import { lineAt, parseJsonc } from "./jsonc.ts";
import { isSettingKey, PRICE, pathOf, SETTINGS, type SettingKey } from "./settings.ts";

export const propertiesOf = (node: Node | undefined): [name: string, value: Node][] =>
  (node?.children ?? []).map(({ children = [] }) => [children[0]?.value, children[1] as Node]);

export interface ConfigReading {
  config: Config;
  /** The file that each setting comes from, unless it is a default. */
  origins: Map<SettingKey, ConfigFile>;
  /** Each with its file and the reason. */
  ignored: string[];
}

function addFile({ config, origins, ignored }: ConfigReading, source: ConfigFile): void {
  const { file, scope } = source;
  const text = readDocument(file);
  const wrong = (key: string, node: Node, expects: string): LorepinError =>
    new LorepinError("BAD_FILE", `${file} has a wrong ${key} at line ${lineAt(text, node.offset)}.`, {
      hint: `Make it ${expects}.`,
    });
  const found = propertiesOf(parseJsonc(text, file)).flatMap(
    ([group, node]): [string, Node | undefined][] => {
      if (group === "$schema" || GUARDED.includes(group)) return [];
      if (!Object.hasOwn(config, group)) return [[group, undefined]];
      if (node.type !== "object") throw wrong(group, node, "an object");
      return propertiesOf(node).map(([name, value]) => [`${group}.${name}`, value]);
    },
  );
  const addPrice = (key: string, node: Node): void => {
    if (scope !== "user") return void ignored.push(`${key} in ${file} is the user's to set`);
    if (!PRICE.accepts(getNodeValue(node))) throw wrong(key, node, PRICE.expects);
    config.prices = { ...config.prices, [key.slice("prices.".length)]: getNodeValue(node) };
  };
  for (const [key, node] of found) {
    if (node && key.startsWith("prices.")) addPrice(key, node);
    else if (!node || !isSettingKey(key)) ignored.push(`${key} in ${file} is unknown`);
    else if (SETTINGS[key].userOnly && scope !== "user")
      ignored.push(`${key} in ${file} is the user's to set`);
    else if (!SETTINGS[key].accepts(node.value)) throw wrong(key, node, SETTINGS[key].expects);
    else {
      const [group, name] = pathOf(key);
      Object.assign(config[group], { [name]: getNodeValue(node) });
      origins.set(key, source);
    }
  }
}

/**
 * Merges the files in order. Unknown settings are listed rather than refused, since a teammate's newer Lorepin
 * may have written them.
 */
export function readConfig(files: ConfigFile[]): ConfigReading {
  const reading: ConfigReading = { config: structuredClone(DEFAULT_CONFIG), origins: new Map(), ignored: [] };
  for (const file of files) addFile(reading, file);
  return reading;
}
