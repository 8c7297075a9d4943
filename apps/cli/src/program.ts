// Builds the tree of commands, as far as the typed words need it.
import { LorepinError, type Operation } from "@lorepin/core-store";
import { Command, Option } from "commander";
import { describeCommand } from "./command.ts";
import { aliasesOf } from "./vocabulary.ts";
import { asksForHelp, splitWords } from "./words.ts";

/** A command, or a group of them. A group that is typed alone runs its first command. */
export type CommandEntry =
  (() => Promise<Operation>) | { summary: string; commands: Record<string, () => Promise<Operation>> };

export interface CommandTree {
  entries: Record<string, CommandEntry>;
  /** The subcommand that runs when none is typed. */
  defaultCommand: string;
  /** The title that each command is listed under. */
  sections?: Record<string, string>;
  run(operation: Operation, input: object): Promise<void>;
}

const pathOf = (command: Command): string =>
  (command.parent ? `${pathOf(command.parent)} ` : "") + command.name();

function nextStep(command: Command, problem: string): string {
  const takesText = command.registeredArguments.some(({ variadic }) => variadic);
  if (takesText && problem.startsWith("unknown option"))
    return "If it is text, put all of that in quotes, after --.";
  // Words after a group's options reach its first command, but were probably meant for another.
  const isStray =
    problem.startsWith("too many") && command.parent?.parent && command.parent.commands[0] === command;
  const group = isStray ? command.parent : problem.startsWith("unknown command") && command;
  if (!group) return `See \`${pathOf(command)} --help\`.`;
  if (!group.parent) return "`lorepin help --all` lists the commands.";
  return `After \`${pathOf(group)}\` comes one of: ${group.commands.map((it) => it.name()).join(", ")}.`;
}

/** Throws Commander's errors as `USAGE` errors, so that they are printed like all others. */
function withPlainErrors(command: Command): Command {
  const outputError = (said: string): never => {
    const [problem = "", guess] = said
      .replace(/^error: /, "")
      .trim()
      .split(/\n\((.*)\)$/);
    const message = problem.charAt(0).toUpperCase() + problem.slice(1).replace(/\.?$/, ".");
    throw new LorepinError("USAGE", message, { hint: guess ?? nextStep(command, problem) });
  };
  return command.configureOutput({ outputError });
}

/** Commander's own error suggests what was meant, but it only raises it for a command without an action. */
export function refuseUnknown(parent: Command, word: string): never {
  parent.args = [word];
  return (parent as Command & { unknownCommand(): never }).unknownCommand();
}

/** `help todo` and `todo help` are `todo --help`. After any other command the word is someone's text. */
export function withHelpAsOption(typed: string[], { entries }: CommandTree): string[] {
  const { globals, leading, rest } = splitWords(typed);
  const [first = "", second] = leading;
  if (first !== "help" && !(second === "help" && typeof entries[first] === "object")) return typed;
  return [...globals, ...leading.toSpliced(leading.indexOf("help"), 1), ...rest, "--help"];
}

/** Creates the `lorepin` command, with the options that every command has. */
export function rootCommand(
  words: string[],
  { description, version }: { description: string; version: string },
): Command {
  const program = new Command("lorepin").description(description);
  // After a command, -V may be a word of someone's text.
  if (splitWords(words).leading.length === 0) program.version(version, "-V, --version", "Print the version");
  return withPlainErrors(program)
    .option("-C <dir>", "Run in that folder")
    .option("--json", "Print the result, or the error, as JSON")
    .option("-y, --yes", "Answer yes to every question")
    .addHelpOption(new Option("-h, --help", "Show this help"))
    .configureHelp({
      showGlobalOptions: true,
      subcommandTerm: (command) => [command.name(), ...command.aliases()].join(", "),
    })
    .exitOverride();
}

/**
 * Adds the commands that the typed words could mean. Only help needs them all, and loading them all
 * would take longer than most take to run.
 */
export async function addCommands(
  parent: Command,
  { entries, defaultCommand, sections, run }: CommandTree,
  words: string[],
): Promise<void> {
  const isForHelp = asksForHelp(words);
  const described = new Set<Command>();
  const describe = async (command: Command): Promise<void> => {
    const entry = entries[command.name()] as CommandEntry;
    described.add(command);
    if (typeof entry === "function") {
      const operation = await entry();
      return describeCommand(command.description(operation.summary), operation, words, run);
    }
    const [first = ""] = Object.keys(entry.commands);
    command
      .summary(entry.summary)
      .description(`${entry.summary}. \`${command.name()}\` alone runs \`${command.name()} ${first}\`.`);
    return addCommands(command, { entries: entry.commands, defaultCommand: first, run }, words);
  };
  for (const name of Object.keys(entries)) {
    const aliases = parent.parent ? aliasesOf(name, Object.keys(entries)) : [];
    const command = withPlainErrors(parent.command(name)).aliases(aliases);
    if (sections) command.helpGroup(`${sections[name]}:`);
    if (isForHelp || [name, ...command.aliases()].some((it) => words.includes(it))) await describe(command);
  }
  parent.helpCommand(false).allowExcessArguments().allowUnknownOption();
  parent.action(async () => {
    if (parent.args[0]?.startsWith("-") === false) refuseUnknown(parent, parent.args[0]);
    const command = parent.commands.find((it) => it.name() === defaultCommand) as Command;
    if (!described.has(command)) await describe(command);
    await command.parseAsync(parent.args, { from: "user" });
  });
}
