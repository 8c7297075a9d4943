// Builds the tree of commands, as far as the typed words need it.
import type { Operation } from "@lorepin/core-store";
import { type Command, Option } from "commander";
import { describeCommand } from "./command.ts";

/** A command, or a group of them. Alone, a group stands for its first command. */
export type Entry =
  (() => Promise<Operation>) | { summary: string; commands: Record<string, () => Promise<Operation>> };

export interface Tree {
  entries: Record<string, Entry>;
  /** The command that this one stands for when it is alone, or has only options. */
  usual: string;
  /** The title that each command is listed under. */
  sections?: Record<string, string>;
  run(operation: Operation, input: object): Promise<void>;
}

/** Whoever has learnt one group's verbs can use them in the next. */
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

/** The parser's complaints in the form of all others: the cause, then the next step. */
function sayErrors(command: Command): Command {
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
export function withHelpAsOption(words: string[], { entries }: Tree): string[] {
  const [first = "", second = ""] = commandWords(words);
  const isAsked = first === "help" || (second === "help" && typeof entries[first] === "object");
  if (!isAsked) return words;
  const rest = words.toSpliced(words.indexOf("help"), 1);
  // Without the option, an unknown command gets its usual error.
  return first === "help" && second && !Object.hasOwn(entries, second) ? rest : [...rest, "--help"];
}

/** With the options that every command has. */
export function rootCommand(program: Command, words: string[], version: string): Command {
  // Anywhere else it may be a word of someone's text.
  if (commandWords(words).length === 0) program.version(version, "-V, --version", "Print the version");
  return sayErrors(program)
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
  { entries, usual, sections, run }: Tree,
  words: string[],
): Promise<void> {
  const isForHelp = words.some((word) => /^(?:-h|--help)$/.test(word));
  const described = new Set<Command>();
  const describe = async (command: Command): Promise<void> => {
    const entry = entries[command.name()] as Entry;
    described.add(command);
    if (typeof entry === "function") {
      const operation = await entry();
      return describeCommand(command.description(operation.summary), operation, {
        words,
        run: (input) => run(operation, input),
      });
    }
    const [first = ""] = Object.keys(entry.commands);
    command
      .summary(entry.summary)
      .description(`${entry.summary}. Alone, it stands for \`${command.name()} ${first}\`.`);
    return addCommands(command, { entries: entry.commands, usual: first, run }, words);
  };
  for (const name of Object.keys(entries)) {
    const others = parent.parent
      ? SYNONYMS.find((it) => it.includes(name))?.filter((it) => !(it in entries))
      : [];
    const command = sayErrors(parent.command(name)).aliases(others ?? []);
    if (sections) command.helpGroup(`${sections[name]}:`);
    if (isForHelp || [name, ...command.aliases()].some((it) => words.includes(it))) await describe(command);
  }
  parent.helpCommand(false).allowExcessArguments().allowUnknownOption();
  parent.action(async () => {
    // Commander has this, with its guess at what was meant, but only calls it where there is no action.
    if (parent.args[0]?.startsWith("-") === false)
      (parent as Command & { unknownCommand(): never }).unknownCommand();
    const command = parent.commands.find((it) => it.name() === usual) as Command;
    if (!described.has(command)) await describe(command);
    await command.parseAsync(parent.args, { from: "user" });
  });
}
