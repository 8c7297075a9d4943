// Builds the tree of commands, as far as the typed words need it.
import type { Operation } from "@lorepin/core-store";
import { Command, Option } from "commander";
import { describeCommand } from "./command.ts";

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

/** These verbs are aliases of each other, so that one group's verbs also work in the others. */
const SYNONYMS = [
  ["add", "create", "register"],
  ["update", "edit"],
  ["show", "get"],
  ["claim", "take"],
  ["done", "complete"],
  ["summary", "status"],
];

const pathOf = (command: Command): string =>
  (command.parent ? `${pathOf(command.parent)} ` : "") + command.name();

/** Formats Commander's errors like all others: the cause, then the next step. */
function withPlainErrors(command: Command): Command {
  const outputError = (said: string, write: (text: string) => void): void => {
    const [problem = "", guess] = said
      .replace(/^error: /, "")
      .trim()
      .split(/\n\((.*)\)$/);
    const takesText = command.registeredArguments.some(({ variadic }) => variadic);
    const isText = takesText && problem.startsWith("unknown option");
    const next =
      guess ??
      (isText ? "If it is text, put all of that in quotes, after --." : `See \`${pathOf(command)} --help\`.`);
    write(`${problem.charAt(0).toUpperCase()}${problem.slice(1).replace(/\.?$/, ".")} ${next}\n`);
  };
  return command.configureOutput({ outputError });
}

const commandWords = (words: string[]): string[] =>
  words.filter((word, index) => !word.startsWith("-") && words[index - 1] !== "-C");

/** `help todo` and `todo help` are `todo --help`. After any other command the word is someone's text. */
export function withHelpAsOption(words: string[], { entries }: CommandTree): string[] {
  const [first = "", second = ""] = commandWords(words);
  const isAsked = first === "help" || (second === "help" && typeof entries[first] === "object");
  if (!isAsked) return words;
  const rest = words.toSpliced(words.indexOf("help"), 1);
  // Without the option, an unknown command gets its usual error.
  return first === "help" && second && !Object.hasOwn(entries, second) ? rest : [...rest, "--help"];
}

/** Creates the `lorepin` command, with the options that every command has. */
export function rootCommand(
  words: string[],
  { description, version }: { description: string; version: string },
): Command {
  const program = new Command("lorepin").description(description);
  // After a command, -V may be a word of someone's text.
  if (commandWords(words).length === 0) program.version(version, "-V, --version", "Print the version");
  return withPlainErrors(program)
    .option("-C <dir>", "Run as if started in that folder")
    .option("--json", "Print the result as JSON, and nothing else")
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
  const isForHelp = words.some((word) => /^(?:-h|--help)$/.test(word));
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
      .description(`${entry.summary}. Alone, it stands for \`${command.name()} ${first}\`.`);
    return addCommands(command, { entries: entry.commands, defaultCommand: first, run }, words);
  };
  for (const name of Object.keys(entries)) {
    const others = parent.parent
      ? SYNONYMS.find((it) => it.includes(name))?.filter((it) => !(it in entries))
      : [];
    const command = withPlainErrors(parent.command(name)).aliases(others ?? []);
    if (sections) command.helpGroup(`${sections[name]}:`);
    if (isForHelp || [name, ...command.aliases()].some((it) => words.includes(it))) await describe(command);
  }
  parent.helpCommand(false).allowExcessArguments().allowUnknownOption();
  parent.action(async () => {
    // Commander's own error suggests what was meant, but it only raises it for a command without an action.
    if (parent.args[0]?.startsWith("-") === false)
      (parent as Command & { unknownCommand(): never }).unknownCommand();
    const command = parent.commands.find((it) => it.name() === defaultCommand) as Command;
    if (!described.has(command)) await describe(command);
    await command.parseAsync(parent.args, { from: "user" });
  });
}
