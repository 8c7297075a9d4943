// The page of look-up tables, from the records that the product itself runs on.

import { posix } from "node:path";
import { CLIENTS, type Client } from "@lorepin/clients";
import { Store } from "@lorepin/core-store";
import { ERROR_CODES, OWN_EVENT_TYPES, schemasOf } from "@lorepin/core-store/internal";
import { ALL_FEATURES, PROMPTS } from "@lorepin/sdk";
import { withCore } from "@lorepin/sdk/internal";
import { codeList, generatedPage, inCode, markdownTable } from "./markdown.ts";

/** These folders do not exist, so the settings of whoever generates the page cannot change it. */
const [HOME, ROOT] = ["/no-such-home", "/no-such-project"];

function settingsFilesOf(client: Client, root?: string): string {
  const launch = { node: "node", cli: "lorepin", hook: "lorepin-hook" };
  const files = client
    .settingsFiles({ env: { HOME }, launch, tools: [], root })
    .filter(({ settings }) => settings.length > 0)
    .map(({ file }) => (root ? posix.relative(root, file) : file.replace(HOME, "~")));
  return codeList([...new Set(files)]);
}

/** Runs the migrations one owner at a time, to see which tables each of them makes. */
function storeTables(): string[][] {
  using store = Store.temporary();
  const names = (sql: string, ...values: string[]): string[] =>
    store.all<{ name: string }>(sql, ...values).map(({ name }) => name);
  const owners = new Map([["migrations", ""]]);
  for (const schema of schemasOf(withCore(ALL_FEATURES))) {
    store.use(schema);
    for (const table of names(
      "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
    ))
      if (!owners.has(table)) owners.set(table, inCode(schema.owner));
  }
  return [...owners].map(([table, owner]) => [
    inCode(table),
    owner,
    names("SELECT name FROM pragma_table_info(?)", table).join(", "),
  ]);
}

export const tablesReference = (): string =>
  generatedPage("Reference tables", [
    "## Each agent's files",
    "These are the files that [`lorepin install`](clients.md#what-install-changes) edits, with their paths on Linux.",
    markdownTable(
      ["Agent", "Name", "`install`", "`install --project`"],
      CLIENTS.map((it) => [it.name, inCode(it.id), settingsFilesOf(it), settingsFilesOf(it, ROOT)]),
    ),
    "## Slash commands",
    markdownTable(
      ["Command", "Purpose", "Words after it"],
      PROMPTS.map(({ name, description, words }) => [inCode(name), description, words?.description ?? ""]),
    ),
    "## Event types",
    "These types of [event](commands.md#events) are reserved for their source.",
    markdownTable(
      ["Source", "Types"],
      Object.entries(OWN_EVENT_TYPES).map(([source, types]) => [inCode(source), codeList(types)]),
    ),
    "## Error codes",
    markdownTable(
      ["Code", "Meaning"],
      Object.entries(ERROR_CODES).map(([code, meaning]) => [inCode(code), meaning]),
    ),
    "## The store's tables",
    "These are the tables of [a project's store](storage.md#format).",
    markdownTable(["Table", "Owner", "Columns"], storeTables()),
  ]);
