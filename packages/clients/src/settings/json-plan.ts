// Plans for a file of JSON with comments.

import { isDeepStrictEqual } from "node:util";
import { badFile, parseJsonc } from "@lorepin/core-store/internal";
import { findNodeAtLocation, getNodeValue, type Node } from "jsonc-parser";
import { asObject, type JsonObject } from "../json.ts";
import { appendNode, removeNode, replaceValue, splice } from "./json-edit.ts";
import {
  blankReceipt,
  isUsersOwn,
  needsReceipt,
  type Planner,
  type Receipt,
  type SettingChange,
  type SettingsSyntax,
} from "./plan.ts";
import type { ClientSetting } from "./setting.ts";

const FIX_HINT = "Fix it and try again; the file was left as it is.";
const FRESH = "{}\n";

const nodeAt = (text: string, file: string, path: string[]): Node | undefined =>
  findNodeAtLocation(parseJsonc(text, file) as Node, path);

const plain = (node: Node): unknown => JSON.parse(JSON.stringify(getNodeValue(node)));

/** Of two keys with one name a client reads the last, and an edit would go to the first. */
function refuseDuplicates(text: string, file: string, path: string[]): void {
  for (const [depth, name] of path.entries()) {
    const properties = nodeAt(text, file, path.slice(0, depth))?.children ?? [];
    if (properties.filter((property) => property.children?.[0]?.value === name).length < 2) continue;
    throw badFile(
      `${file} has the key "${name}" twice.`,
      "Merge the two and try again; the file was left as it is.",
    );
  }
}

function findOurs(text: string, file: string, { path, key, group, isOurs }: ClientSetting): Node[] {
  refuseDuplicates(text, file, path);
  const container = nodeAt(text, file, path);
  if (!container) return [];
  const children = container.type === "array" ? (container.children ?? []) : [];
  const items = group
    ? children.flatMap((child) => findNodeAtLocation(child, [group])?.children ?? [])
    : children;
  const candidates = key === undefined ? items : [findNodeAtLocation(container, [key])];
  return candidates.filter((node): node is Node => node !== undefined && isOurs(plain(node)));
}

/** Creates the containers on a setting's path, and notes which of them an uninstall must remove or empty. */
function withContainers(start: string, file: string, { path, key }: ClientSetting, receipt: Receipt): string {
  let text = start;
  for (let depth = 0; depth <= path.length; depth++) {
    const here = path.slice(0, depth);
    const type = depth === path.length && key === undefined ? "array" : "object";
    const node = nodeAt(text, file, here);
    if (node && node.type !== type)
      throw badFile(`In ${file}, "${here.join(".")}" is not an ${type}.`, FIX_HINT);
    if (node?.children?.length) continue;
    if (!(here.join(".") in receipt.containers)) {
      receipt.containers[here.join(".")] = node ? text.slice(node.offset, node.offset + node.length) : null;
    }
    if (!node)
      text = appendNode(
        text,
        nodeAt(text, file, here.slice(0, -1)) as Node,
        type === "array" ? [] : {},
        here.at(-1),
      );
  }
  return text;
}

/** Brings the matcher of a setting's group up to date, unless the user has changed it or added hooks to the group. */
function withMatcher(text: string, file: string, setting: ClientSetting): string {
  const list = setting.formerMatcher ? findOurs(text, file, setting)[0]?.parent : undefined;
  const group = list?.children?.length === 1 ? list.parent?.parent : undefined;
  const matcher = group && findNodeAtLocation(group, ["matcher"]);
  return matcher && matcher.value === setting.formerMatcher
    ? replaceValue(text, matcher, asObject(setting.groupFields).matcher)
    : text;
}

/** An earlier release adds its own hook beside one that it does not know. A copy with the user's own matcher stays. */
function furtherCopy(all: Node[], { group, groupFields, formerMatcher }: ClientSetting): Node | undefined {
  const own = asObject(groupFields).matcher;
  return all.filter((hook) => {
    const holder = group ? hook.parent?.parent?.parent : undefined;
    const matcher = holder && findNodeAtLocation(holder, ["matcher"])?.value;
    return [own, formerMatcher ?? own].includes(matcher);
  })[1];
}

const install: Planner = ({ file, settings }, before, earlier) => {
  const receipt: Receipt = structuredClone(earlier) ?? blankReceipt();
  const changes: SettingChange[] = [];
  let text = before ?? "";
  if (!parseJsonc(text, file)) {
    receipt.original = before ?? null;
    text += /[^\n\ufeff]$/.test(text) ? `\n${FRESH}` : FRESH;
  }
  for (const setting of settings) {
    const { kind, label, path, key, group, groupFields, value, installMode } = setting;
    if (installMode === "remove") text = without(text, file, setting, receipt, changes);
    const unchanged = text;
    if (kind === "hook") text = without(text, file, setting, receipt, [], (all) => furtherCopy(all, setting));
    text = withMatcher(text, file, setting);
    const [found] = findOurs(text, file, setting);
    const current = found && plain(found);
    const wanted = found && setting.update ? setting.update(current) : current;
    if (found && !isDeepStrictEqual(current, wanted)) text = replaceValue(text, found, wanted);
    if (text !== unchanged)
      changes.push({ action: "update", kind, label, replaces: setting.programs?.(current) });
    // An entry of that name that the user wrote is left alone.
    if (found || installMode || (key !== undefined && nodeAt(text, file, [...path, key]))) continue;
    text = withContainers(text, file, setting, receipt);
    text = appendNode(
      text,
      nodeAt(text, file, path) as Node,
      group ? { ...groupFields, [group]: [value] } : value,
      key,
    );
    if (needsReceipt(setting)) receipt.added.push(label);
    changes.push({ action: "add", kind, label });
  }
  return { file, before, after: changes.length > 0 ? text : before, changes, receipt };
};

/** Puts emptied containers back as they were, innermost first. Without a receipt, they are removed. */
function withoutContainers(start: string, file: string, path: string[], receipt?: Receipt): string {
  let text = start;
  for (let depth = path.length; depth >= 0; depth--) {
    const node = nodeAt(text, file, path.slice(0, depth));
    if (node?.children?.length !== 0) break;
    const original = receipt ? receipt.containers[path.slice(0, depth).join(".")] : null;
    const now = text.slice(node.offset, node.offset + node.length);
    // The container stays if the user has since written a comment inside it.
    if (
      original === undefined ||
      now.replace(/\s/g, "").length > (original ?? "{}").replace(/\s/g, "").length
    )
      break;
    if (original !== null) text = splice(text, node.offset, node.offset + node.length, original);
    else if (depth > 0) text = removeNode(text, node);
  }
  return text;
}

/** Removes every copy of a setting, or those that `pick` chooses, and adds each to `changes`. */
function without(
  start: string,
  file: string,
  setting: ClientSetting,
  receipt: Receipt | undefined,
  changes: SettingChange[],
  pick: (all: Node[]) => Node | undefined = ([first]) => first,
): string {
  const { kind, label, path, group } = setting;
  let text = start;
  const next = (): Node | undefined => pick(findOurs(text, file, setting));
  for (let found = next(); found; found = next()) {
    // A group that holds other hooks by now stays.
    const own =
      group !== undefined && found.parent?.children?.length === 1 ? found.parent.parent?.parent : undefined;
    const holdsPlace = setting.keepsPlace && own?.parent?.children?.at(-1) !== own;
    text = removeNode(text, own && !holdsPlace ? own : found);
    text = withoutContainers(text, file, path, receipt);
    changes.push({ action: "remove", kind, label });
  }
  return text;
}

const uninstall: Planner = ({ file, settings }, before, receipt) => {
  const changes: SettingChange[] = [];
  const plan = { file, before, after: before, changes, receipt: blankReceipt() };
  if (before === undefined || !parseJsonc(before, file)) return plan;
  let text = before;
  for (const setting of settings.toSorted(
    (a, b) => Number(a.kind === "frame") - Number(b.kind === "frame"),
  )) {
    // What the user has put into the file since still needs its frame.
    const isNeeded =
      setting.kind === "frame" && (nodeAt(text, file, [])?.children?.length !== 1 || changes.length === 0);
    if (!isNeeded && !isUsersOwn(setting, receipt)) text = without(text, file, setting, receipt, changes);
  }
  // Without a receipt (a teammate may have committed the file), a file that held nothing else is deleted.
  const original = receipt || changes.length === 0 ? receipt?.original : null;
  const isBare =
    original !== undefined && text.replace(/\s/g, "") === `${original ?? ""}{}`.replace(/\s/g, "");
  return { ...plan, after: isBare ? (original ?? undefined) : text };
};

export const jsonSyntax: SettingsSyntax = {
  install,
  uninstall,
  read(text, file) {
    const tree = parseJsonc(text, file);
    return tree ? (plain(tree) as JsonObject) : {};
  },
  find: (text, file, setting) => parseJsonc(text, file) && findOurs(text, file, setting).map(plain)[0],
};
