import { resolve } from "node:path";
import { inspect } from "node:util";
import { exclusionsAt } from "@lorepin/clients";
import { clientsInEnv } from "@lorepin/clients/internal";
import { explain, locate, type Operation } from "@lorepin/core-store";
import { isInitialized, nativePath, requireFolder, toLorepinError } from "@lorepin/core-store/internal";
import { ALL_FEATURES, openLorepin } from "@lorepin/sdk";
import { repointStartScript } from "@lorepin/sdk/internal";
import { type Command, CommanderError } from "commander";
import manifest from "../package.json" with { type: "json" };
import { withGuess } from "./guesses.ts";
import { installation } from "./installation.ts";
import { addCommands, refuseUnknown, rootCommand, withHelpAsOption } from "./program.ts";
import { sibling } from "./sibling.ts";
import { type CliProcess, terminalStyle, terminalUi } from "./terminal.ts";
import { commandTree, everydayTree } from "./tree.ts";
import { tuneV8 } from "./v8-flags.ts";
import { asksForHelp, hasOption, splitWords } from "./words.ts";

const NOT_SET_UP = "Lorepin is not set up here. Run `lorepin init` in your project's folder.";
const ABOUT_ONE = "`lorepin help <command>` explains one command.";
const ABOUT_ALL = "`lorepin help --all` lists the rest, such as search, dashboard and doctor.";

interface GlobalOptions {
  C?: string;
  json?: boolean;
  yes?: boolean;
}

async function run(
  caller: CliProcess,
  options: GlobalOptions,
  operation: Operation,
  input: object,
): Promise<void> {
  const { env, stdout, stderr } = caller;
  // `mcp` may be the editor extension's copy, which is deleted at its next update, so hooks must not point at it.
  if (operation.name !== "mcp") await repointStartScript(installation, env);
  const cwd = resolve(caller.cwd(), nativePath(options.C ?? "."));
  requireFolder(cwd);
  const clients = clientsInEnv(env, { isTerminal: Boolean(stdout.isTTY || stderr.isTTY) });
  const lorepin = await openLorepin({
    cwd,
    env,
    features: ALL_FEATURES,
    installation,
    ui: terminalUi(caller, options),
    style: terminalStyle(caller),
    exclusions: clients.length > 0 ? exclusionsAt(cwd, { env, clients, folders: [caller.cwd()] }) : undefined,
  });
  const { data, text, failed, warnings } = await lorepin.run(operation, { ...input });
  // Over stdio, `mcp` has no result, and its output belongs to the protocol.
  if (data !== undefined) stdout.write(`${options.json ? JSON.stringify(data, null, 2) : text}\n`);
  for (const warning of warnings) stderr.write(`${warning}\n`);
  if (failed) caller.exitCode ||= 1;
}

/** The sentence goes to stderr even with --json, since a program often takes stdout and leaves stderr to a person. */
function fail(caller: CliProcess, error: unknown, isJson = false): void {
  // Commander has printed the help or the version.
  if (error instanceof CommanderError) caller.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    caller.stderr.write(`${caller.env.LOREPIN_DEBUG ? inspect(error) : explain(error)}\n`);
    const { code, message, hint } = toLorepinError(error);
    if (isJson) caller.stdout.write(`${JSON.stringify({ error: { code, message, hint } }, null, 2)}\n`);
    caller.exitCode = code === "USAGE" ? 2 : 1;
  }
}

async function parse(caller: CliProcess, onRun: (name: string) => void): Promise<void> {
  const typed = caller.argv.slice(2);
  const location = typed.length === 0 ? locate(caller.cwd()) : undefined;
  // Where Lorepin is not set up, a newcomer gets the help rather than an error.
  const isNewcomer = typed.length === 0 && !(location && isInitialized(location));
  const tree = commandTree({
    features: ALL_FEATURES,
    daemon: () => sibling("daemon").operationsFor(installation),
    isFolderFixed: () => program.opts().C !== undefined,
    run(operation, input) {
      const flags = Object.entries(input).flatMap(([field, value]) => (value === true ? field : []));
      onRun([operation.name, ...flags].join(" "));
      return run(caller, program.opts(), operation, input);
    },
  });
  const { words, guessed } = await withGuess(
    tree.entries,
    isNewcomer ? ["--help"] : withHelpAsOption(typed, tree),
  );
  if (guessed) caller.stderr.write(`Running \`lorepin ${guessed}\`.\n`);
  const program: Command = rootCommand(words, manifest);
  program.configureOutput({
    writeOut: (text) => caller.stdout.write(text),
    writeErr: (text) => caller.stderr.write(text),
  });
  const [first] = splitWords(words).leading;
  const isFirstHelp = first === undefined && asksForHelp(words) && !hasOption(words, "-a", "--all");
  if (isFirstHelp) program.addHelpText("after", `\n${isNewcomer ? NOT_SET_UP : ABOUT_ONE}\n${ABOUT_ALL}`);
  await addCommands(program, isFirstHelp ? everydayTree(tree) : tree, words);
  // With --help, Commander would print the help and not mention the unknown word.
  if (first !== undefined && !Object.hasOwn(tree.entries, first)) refuseUnknown(program, first);
  await program.parseAsync(words, { from: "user" });
}

/**
 * Runs one command line, and returns the name of what it ran, with the flags that were set. It never throws: a failure
 * is printed, and sets the exit code.
 */
export async function main(caller: CliProcess): Promise<string> {
  let ran = "help";
  tuneV8();
  // EPIPE means that a reader such as `head` has closed the pipe.
  caller.stdout.on("error", (error: NodeJS.ErrnoException) =>
    error.code === "EPIPE" ? process.exit() : fail(caller, error),
  );
  const onRun = (name: string): void => {
    ran = name;
  };
  await parse(caller, onRun).catch((error) => fail(caller, error, hasOption(caller.argv.slice(2), "--json")));
  return ran;
}
