// The reference pages, from the definitions that the command line and the server run.

import type { Operation } from "@lorepin/core-store";
import { daemonOperations } from "@lorepin/daemon";
import { ALL_FEATURES, loadToolset } from "@lorepin/sdk";
import { toolsetNames } from "@lorepin/sdk/internal";
import { type Argument, Command, type Option } from "commander";
import * as z from "zod";
import { generatedPage } from "./markdown.ts";
import { addCommands, type CommandTree } from "./src/program.ts";
import { commandTree } from "./src/tree.ts";

const prose = (text = ""): string => text.replace(/[|<*]/g, "\\$&");
const code = (text: unknown): string => `\`${String(text).replaceAll("|", "\\|")}\``;

function table(head: string, rows: string[][]): string[] {
  const lines = [[head, "Meaning"], ["---", "---"], ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  return rows.length > 0 ? [lines.join("\n")] : [];
}

function meaning(text: string | undefined, choices: unknown[] | undefined, usual: unknown): string {
  const hasUsual = (typeof usual === "string" || typeof usual === "number") && usual !== "";
  const parts = [
    prose(text),
    choices && `One of ${choices.map(code).join(", ")}`,
    hasUsual && `Default: ${code(usual)}`,
  ];
  return parts
    .filter(Boolean)
    .map((part) => `${part}.`)
    .join(" ");
}

const termOf = (it: Argument): string => {
  const name = it.name() + (it.variadic ? "…" : "");
  return it.required ? `<${name}>` : `[${name}]`;
};

function commandEntry(command: Command, path: string): string[] {
  const own = `${path} ${command.name()}`;
  if (command.commands.length > 0) return command.commands.flatMap((it) => commandEntry(it, own));
  const row = (term: string, it: Argument | Option): string[] => [
    code(term),
    meaning(it.description, it.argChoices, it.defaultValue),
  ];
  const isUsual = command.parent?.parent && command.parent.commands[0] === command;
  const others = [...command.aliases().map((it) => `${path} ${it}`), ...(isUsual ? [path] : [])];
  return [
    `### ${code([own, ...command.registeredArguments.map(termOf)].join(" "))}`,
    `${prose(command.description())}.${others.length > 0 ? ` Also ${others.map(code).join(", ")}.` : ""}`,
    ...table("Takes", [
      ...command.registeredArguments.map((it) => row(it.name(), it)),
      ...command.options.filter(({ hidden }) => !hidden).map((it) => row(it.flags, it)),
    ]),
  ];
}

/** The tree of all commands. None of them can be run. */
export function describedTree(): CommandTree {
  const installation = { version: "", node: "", cli: "", hook: "" };
  const daemon = (): ReturnType<typeof daemonOperations> => daemonOperations({ ...installation, bundle: "" });
  return commandTree({
    features: ALL_FEATURES,
    daemon,
    isFolderFixed: () => false,
    run: async () => undefined,
  });
}

/** All commands, as `help --all` has them. */
export async function describedProgram(): Promise<Command> {
  const program = new Command("lorepin");
  await addCommands(program, describedTree(), ["--help"]);
  return program;
}

export async function commandReference(): Promise<string> {
  const sections = Map.groupBy((await describedProgram()).commands, (it) => it.helpGroup().replace(/:$/, ""));
  return generatedPage("Command reference", [
    "Every command also takes `-C <dir>`, `--json`, `--yes` and `--help`. [The command line](commands.md) has what they all have in common.",
    ...[...sections].flatMap(([title, commands]) => [
      `## ${title}`,
      ...commands.flatMap((it) => commandEntry(it, "lorepin")),
    ]),
  ]);
}

function toolEntry({ tool, effect, input }: Operation): string[] {
  const { properties = {}, required = [] } = z.toJSONSchema(input, { io: "input" });
  const rows = Object.entries(properties as Record<string, z.core.JSONSchema.JSONSchema>)
    .filter(([name]) => !tool?.withhold?.includes(name))
    .map(([name, it]) => [
      `${code(name)} (${[it.type, required.includes(name) && "required"].filter(Boolean).join(", ")})`,
      meaning(it.description, it.enum, it.default),
    ]);
  const marks = [
    effect === "read" ? "Reads" : "Writes",
    tool?.alwaysLoad && "always loaded",
    tool?.isOpenWorld && "can reach other machines",
  ];
  return [
    `### ${code(tool?.name)}`,
    `${marks.filter(Boolean).join("; ")}. ${prose(tool?.description)}`,
    ...table("Field", rows),
  ];
}

export async function toolReference(): Promise<string> {
  const parts = ["Each tool as an agent is told of it. [MCP](mcp.md) says how the server is run."];
  parts.push("## Default tools", ...(await loadToolset(ALL_FEATURES)).flatMap(toolEntry));
  for (const name of toolsetNames(ALL_FEATURES))
    parts.push(`## Toolset ${code(name)}`, ...(await loadToolset(ALL_FEATURES, name)).flatMap(toolEntry));
  return generatedPage("MCP tool reference", parts);
}
