import { writeFileSync } from "atomically";
import { applyEdits, modify } from "jsonc-parser";
import { readDocument } from "../decode.ts";
import { badFile, ifExists } from "../errors.ts";
import { FIX_FILE, parseJsonc } from "../jsonc.ts";
import { propertiesOf } from "./read.ts";

/** Sets one value in a config file, or removes it if it is `undefined`. Comments and other settings stay. Returns whether the file changed. */
export function editConfig(file: string, key: string, value: unknown): boolean {
  const tree = parseJsonc(ifExists(() => readDocument(file)) ?? "", file);
  const [group = "", name = ""] = key.split(".");
  const groups = propertiesOf(tree).filter(([it]) => it === group);
  const own = groups[0]?.[1];
  if (own && own.type !== "object")
    throw badFile(`${file} has a "${group}" that is not an object.`, FIX_FILE);
  const matches = propertiesOf(own).filter(([it]) => it === name);
  // The edit would go to the first of the two, and the last one counts.
  if (groups.length > 1 || matches.length > 1)
    throw badFile(`${file} has "${groups.length > 1 ? group : name}" twice.`, FIX_FILE);
  return (value !== undefined || matches.length > 0) && editConfigAt(file, [group, name], value);
}

/** Sets or removes the value at any path in a config file. A last step of -1 appends to a list. Returns whether the file changed. */
export function editConfigAt(file: string, path: (string | number)[], value: unknown): boolean {
  const before = ifExists(() => readDocument(file)) ?? "";
  const tree = parseJsonc(before, file);
  const eol = before.includes("\r\n") ? "\r\n" : "\n";
  const text = tree ? before : `${before.trimEnd()}${before.trim() ? eol : ""}{}${eol}`;
  const formattingOptions = {
    insertSpaces: !/^\t/m.test(text),
    tabSize: text.match(/^ +(?=")/m)?.[0].length ?? 2,
    eol,
  };
  const after = applyEdits(text, modify(text, path, value, { formattingOptions }));
  parseJsonc(after, file);
  if (after === before) return false;
  writeFileSync(file, after);
  return true;
}
