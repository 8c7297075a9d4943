// Plans for a TOML file. Each of our settings is a table of its own, added at the end and removed in place.
// The text is edited by offsets, because a library that writes TOML drops the comments.

import { isDeepStrictEqual } from "node:util";
import { badFile } from "@lorepin/core-store/internal";
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { asObject, type JsonObject } from "../json.ts";
import { splice } from "./json-edit.ts";
import {
  blankReceipt,
  isUsersOwn,
  needsReceipt,
  type Planner,
  type SettingChange,
  type SettingsSyntax,
} from "./plan.ts";
import type { ClientSetting } from "./setting.ts";

const hint = "Fix it and try again; it was left as it is.";

function parseUncached(text: string, file: string): { program: AST.TOMLProgram; value: JsonObject } {
  try {
    // A space in place of a byte order mark keeps every offset.
    const program = parseTOML(text.replace(/^\ufeff/, " "), { tomlVersion: "1.1" });
    return { program, value: getStaticTOMLValue(program) };
  } catch (error) {
    if (error instanceof RangeError) throw badFile(`${file} is nested too deeply.`, hint);
    if (!(error instanceof ParseError)) throw error;
    throw badFile(`${file} is not valid at line ${error.lineNumber} (${error.message}).`, hint);
  }
}

/** The last parse is cached: a plan reads one text many times, and Codex's config can be large. */
let last: (ReturnType<typeof parseUncached> & { text: string }) | undefined;

function parse(text: string, file: string): ReturnType<typeof parseUncached> {
  if (last?.text !== text) last = { ...parseUncached(text, file), text };
  return last;
}

const read = (text: string, file: string): JsonObject => parse(text, file).value;
const keysOf = ({ path, key }: ClientSetting): string[] => [...path, String(key)];

const valueIn = (text: string, file: string, setting: ClientSetting): unknown =>
  keysOf(setting).reduce<unknown>((value, key) => asObject(value)[key], read(text, file));

/** The setting's own table, and those below it. */
function tablesOf(text: string, file: string, setting: ClientSetting): AST.TOMLTable[] {
  return parse(text, file).program.body[0].body.filter(
    (node): node is AST.TOMLTable =>
      node.type === "TOMLTable" && keysOf(setting).every((key, at) => node.resolvedKey[at] === key),
  );
}

const ownTable = (text: string, file: string, setting: ClientSetting): AST.TOMLTable | undefined =>
  tablesOf(text, file, setting).find(({ resolvedKey }) => resolvedKey.length === keysOf(setting).length);

/** A setting that the user has rewritten with inline or dotted keys counts as the user's. */
function find(text: string, file: string, setting: ClientSetting): unknown {
  const found = ownTable(text, file, setting) && valueIn(text, file, setting);
  return found !== undefined && setting.isOurs(found) ? found : undefined;
}

/** Our values are strings and lists of strings, which TOML writes as JSON does. */
const literal = (value: unknown): string =>
  Array.isArray(value) ? `[${value.map(literal).join(", ")}]` : JSON.stringify(value);

function withTable(text: string, file: string, setting: ClientSetting): string {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const pairs = Object.entries(asObject(setting.value)).map(([name, value]) => `${name} = ${literal(value)}`);
  const table = [`[${keysOf(setting).join(".")}]`, ...pairs].join(eol);
  const end = text.replace(/\r?\n$/, "").length;
  const after = text === "" ? table + eol : splice(text, end, end, eol + eol + table);
  try {
    parse(after, file);
    return after;
  } catch (cause) {
    const problem = `${file} has "${setting.path[0]}" in a form that no table can be added to.`;
    throw badFile(problem, "Write its entries as [tables], and try again.", cause);
  }
}

function withUpdatedValues(
  text: string,
  table: AST.TOMLTable,
  found: JsonObject,
  wanted: JsonObject,
): string {
  return table.body.toReversed().reduce((rest, { key, value }) => {
    const name = getStaticTOMLValue(key).join(".");
    return isDeepStrictEqual(found[name], wanted[name])
      ? rest
      : splice(rest, ...value.range, literal(wanted[name]));
  }, text);
}

const install: Planner = ({ file, settings }, before, earlier) => {
  const receipt = structuredClone(earlier) ?? blankReceipt();
  const changes: SettingChange[] = [];
  let text = before ?? "";
  if (text === "") receipt.original = before ?? null;
  for (const setting of settings) {
    const { kind, label } = setting;
    const [found, table] = [find(text, file, setting), ownTable(text, file, setting)];
    if (found && table) {
      const next = withUpdatedValues(
        text,
        table,
        asObject(found),
        asObject(setting.update?.(found) ?? found),
      );
      if (next !== text) changes.push({ action: "update", kind, label, replaces: setting.programs?.(found) });
      text = next;
    } else if (valueIn(text, file, setting) === undefined) {
      // Nothing is added below a server of our name that the user wrote.
      if (kind === "permission" && settings.some((it) => it.kind === "server" && !find(text, file, it)))
        continue;
      text = withTable(text, file, setting);
      if (needsReceipt(setting)) receipt.added.push(label);
      changes.push({ action: "add", kind, label });
    }
  }
  return { file, before, after: changes.length > 0 ? text : before, changes, receipt };
};

/** A comment on the table's last line goes with it, and so does the blank line that was put before it. */
function withoutTable(text: string, { range: [start, end] }: AST.TOMLTable): string {
  const gap = text.slice(Math.max(0, start - 4), start).match(/(?:\r?\n){0,2}$/)?.[0] ?? "";
  const rest = text.slice(end).match(start === 0 ? /^[^\r\n]*(?:\r?\n){0,2}/ : /^[^\r\n]*/)?.[0] ?? "";
  return splice(text, start - gap.length, end + rest.length);
}

const uninstall: Planner = ({ file, settings }, before, receipt) => {
  const changes: SettingChange[] = [];
  let text = before ?? "";
  for (const setting of settings.toReversed()) {
    if (!find(text, file, setting) || isUsersOwn(setting, receipt)) continue;
    text = tablesOf(text, file, setting).reduceRight(withoutTable, text);
    changes.unshift({ action: "remove", kind: setting.kind, label: setting.label });
  }
  const original = receipt ? receipt.original : null;
  const rest = text.trim() === "" && original !== undefined ? (original ?? undefined) : text;
  return { file, before, after: changes.length > 0 ? rest : before, changes, receipt: blankReceipt() };
};

export const tomlSyntax: SettingsSyntax = { install, uninstall, read, find };
