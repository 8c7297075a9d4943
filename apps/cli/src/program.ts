// The tree of commands, from a flat list of operations.
import type { Operation } from "@lorepin/core-store";
import type { Command } from "commander";
import { describeCommand } from "./command.ts";

export interface Commands {
  operations: Operation[];
  groups: Record<string, { summary: string; usual: string }>;
  run(operation: Operation, input: object): Promise<void>;
}

/** A command with commands below it stands for one of them when it is alone, or has only options. */
export function standFor(parent: Command, usual: () => string | undefined): void {
  parent.helpCommand(true).allowExcessArguments().allowUnknownOption();
  parent.action(async () => {
    const [first = "-"] = parent.args;
    const names = parent.commands.map((command) => command.name());
    if (!first.startsWith("-"))
      parent.error(`error: unknown command '${first}' (choose from ${names.join(", ")})`);
    await parent.commands[names.indexOf(usual() ?? "")]?.parseAsync(parent.args, { from: "user" });
  });
}

/** `needed` says which commands get their options: describing them all would take longer than running most. */
export function addCommands(program: Command, { operations, groups, run }: Commands, needed: string[]): void {
  const parents = new Map<string | undefined, Command>([[undefined, program]]);
  for (const operation of operations) {
    const [name = "", group] = operation.name.split(" ").reverse();
    const { summary = "", usual } = (group && groups[group]) || {};
    if (group && !parents.has(group)) parents.set(group, program.command(group).description(summary));
    const command = (parents.get(group) as Command).command(name).description(operation.summary);
    if (needed.includes(name) || (name === usual && needed.includes(group ?? "")))
      describeCommand(command, operation, (input) => run(operation, input));
  }
  for (const [group, { usual }] of Object.entries(groups))
    standFor(parents.get(group) as Command, () => usual);
}
