import { writeFileSync } from "atomically";
import { applyEdits, findNodeAtLocation, modify } from "jsonc-parser";
import { readDocument } from "../decode.ts";
import { ifExists, LorepinError } from "../errors.ts";
import { parseJsonc } from "../jsonc.ts";
import { propertiesOf } from "./read.ts";

/** Sets one value in a config file, or removes it if it is `undefined`. Comments and other settings stay. */
export function editConfig(file: string, key: string, value: unknown): void {
  const before = ifExists(() => readDocument(file)) ?? "";
  const tree = parseJsonc(before, file);
  const [group = "", name = ""] = key.split(".");
  const groups = propertiesOf(tree).filter(([it]) => it === group);
  const own = groups[0]?.[1];
  const refuse = (problem: string): LorepinError =>
    new LorepinError("BAD_FILE", `${file} ${problem}.`, {
      hint: "Mend it and try again; it was left as it is.",
    });
  if (own && own.type !== "object") throw refuse(`has a "${group}" that is no object`);
  // The edit would go to the first of the two, and the last one counts.
  if (groups.length > 1 || propertiesOf(own).filter(([it]) => it === name).length > 1)
    throw refuse(`has "${groups.length > 1 ? group : name}" twice`);
  if (value === undefined && !(tree && findNodeAtLocation(tree, [group, name]))) return;

  editConfigAt(file, [group, name], value);
}

/** The same for any place in it. A last step of -1 adds to a list. */
export function editConfigAt(file: string, path: (string | number)[], value: unknown): void {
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
  writeFileSync(file, after);
}
