import { resolve } from "node:path";
import { inspect } from "node:util";
import { exclusionsAt } from "@lorepin/clients";
import { clientsInEnv } from "@lorepin/clients/internal";
import { explain, isLorepinError, locate, type Operation } from "@lorepin/core-store";
import { isInitialized, nativePath, requireFolder } from "@lorepin/core-store/internal";
import { ALL_FEATURES, openLorepin } from "@lorepin/sdk";
import { repointStartScript } from "@lorepin/sdk/internal";
import { type Command, CommanderError } from "commander";
import manifest from "../package.json" with { type: "json" };
import { installation } from "./installation.ts";
import { addCommands, rootCommand, withHelpAsOption } from "./program.ts";
import { sibling } from "./sibling.ts";
import { type CliProcess, terminalStyle, terminalUi } from "./terminal.ts";
import { commandTree } from "./tree.ts";
import { tuneV8 } from "./v8-flags.ts";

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

function fail(caller: CliProcess, error: unknown): void {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) caller.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    caller.stderr.write(`${caller.env.LOREPIN_DEBUG ? inspect(error) : explain(error)}\n`);
    caller.exitCode = isLorepinError(error, "USAGE") ? 2 : 1;
  }
}

async function parse(caller: CliProcess): Promise<void> {
  const typed = caller.argv.slice(2);
  const location = typed.length === 0 ? locate(caller.cwd()) : undefined;
  // Where Lorepin is not set up, a newcomer gets the help rather than an error.
  const isNewcomer = typed.length === 0 && !(location && isInitialized(location));
  const tree = commandTree({
    features: ALL_FEATURES,
    daemon: () => sibling("daemon").operationsFor(installation),
    isPinned: () => program.opts().C !== undefined,
    run: (operation, input) => run(caller, program.opts(), operation, input),
  });
  const words = isNewcomer ? ["--help"] : withHelpAsOption(typed, tree);
  const program: Command = rootCommand(words, manifest);
  program.configureOutput({
    writeOut: (text) => caller.stdout.write(text),
    writeErr: (text) => caller.stderr.write(text),
  });
  if (isNewcomer)
    program.addHelpText(
      "after",
      "\nLorepin is not set up here. Run `lorepin init` in your project's folder.",
    );
  await addCommands(program, tree, words);
  await program.parseAsync(words, { from: "user" });
}

/** Runs one command line. It never throws: a failure is printed, and sets the exit code. */
export async function main(caller: CliProcess): Promise<void> {
  tuneV8();
  // EPIPE means that a reader such as `head` has closed the pipe.
  caller.stdout.on("error", (error: NodeJS.ErrnoException) =>
    error.code === "EPIPE" ? process.exit() : fail(caller, error),
  );
  await parse(caller).catch((error) => fail(caller, error));
}
