// The tree of commands.
import type { Operation } from "@lorepin/core-store";
import type { Entry } from "@lorepin/workflows/catalog";
import type { Command } from "commander";
import { describeCommand } from "./command.ts";

export interface Tree {
  entries: Record<string, Entry>;
  /** The command that this one stands for when it is alone, or has only options. */
  usual: string;
  run(operation: Operation, input: object): Promise<void>;
}

/**
 * Adds the commands that the typed words could mean. Only help needs them all, and loading them all
 * would take longer than most take to run.
 */
export async function addCommands(
  parent: Command,
  { entries, usual, run }: Tree,
  words: string[],
): Promise<void> {
  const isForHelp = words.some((word) => /^(?:help|-h|--help)$/.test(word));
  const needed = Object.keys(entries).filter((name) => isForHelp || words.includes(name));
  const commands = new Map(Object.keys(entries).map((name) => [name, parent.command(name)]));
  const describe = async (name: string): Promise<void> => {
    const [entry, command] = [entries[name] as Entry, commands.get(name) as Command];
    if (typeof entry === "function") {
      const operation = await entry();
      return describeCommand(command.description(operation.summary), operation, (input) =>
        run(operation, input),
      );
    }
    const [first = ""] = Object.keys(entry.commands);
    return addCommands(
      command.description(entry.summary),
      { entries: entry.commands, usual: first, run },
      words,
    );
  };
  for (const name of needed) await describe(name);
  parent.helpCommand(true).allowExcessArguments().allowUnknownOption();
  parent.action(async () => {
    const [first = "-"] = parent.args;
    const names = parent.commands.map((command) => command.name());
    if (!first.startsWith("-"))
      parent.error(`error: unknown command '${first}' (choose from ${names.join(", ")})`);
    if (!needed.includes(usual)) await describe(usual);
    await commands.get(usual)?.parseAsync(parent.args, { from: "user" });
  });
}
