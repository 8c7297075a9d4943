import { resolve } from "node:path";
import {
  explain,
  type Host,
  isInitialized,
  isLorepinError,
  locate,
  type Operation,
  requireFolder,
  runOperation,
} from "@lorepin/core-store";
import { catalog, followUpgrade, SCHEMAS } from "@lorepin/workflows/catalog";
import { Command, CommanderError } from "commander";
import manifest from "../package.json" with { type: "json" };
import { daemonCommand, launch } from "./commands.ts";
import { addCommands, type Tree } from "./program.ts";
import { terminalStyle, terminalUi } from "./terminal.ts";

const { description, version } = manifest;

const daemon = {
  summary: "Run, install and look at the process that fires automations",
  commands: Object.fromEntries(
    (["status", "run", "install", "uninstall"] as const).map((it) => [it, daemonCommand(it)]),
  ),
};

const program = new Command("lorepin")
  .description(description)
  .version(version)
  .option("-C <dir>", "Run as if started in that folder")
  .option("--json", "Print the result as JSON, and nothing else")
  .option("-y, --yes", "Answer yes to every question")
  .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() })
  .showHelpAfterError("See --help. Text that starts with a dash needs -- before it.")
  .exitOverride();

function host(): Host {
  const cwd = resolve(program.opts().C ?? ".");
  requireFolder(cwd);
  return { cwd, env: process.env, schemas: SCHEMAS };
}

async function run(operation: Operation, input: object): Promise<void> {
  // The editor extension's copy serves MCP too, and is gone at its next update.
  if (operation.name !== "mcp") followUpgrade(launch, process.env);
  const options = program.opts();
  const surface = { ...host(), ui: terminalUi(options), style: terminalStyle() };
  const { data, text, failed, warnings } = await runOperation(operation, input, surface);
  // Over stdio, `mcp` has no result, and its output belongs to the protocol.
  if (data !== undefined) process.stdout.write(`${options.json ? JSON.stringify(data, null, 2) : text}\n`);
  for (const warning of warnings) console.error(warning);
  if (failed) process.exitCode ||= 1;
}

function fail(error: unknown): void {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    console.error(process.env.LOREPIN_DEBUG ? error : explain(error));
    process.exitCode = isLorepinError(error, "USAGE") ? 2 : 1;
  }
}

async function main(): Promise<void> {
  const words = process.argv.slice(2);
  const location = words.length === 0 ? locate(".") : undefined;
  // Where Lorepin is not set up, a newcomer gets the help rather than an error.
  if (words.length === 0 && !(location && isInitialized(location))) {
    program.addHelpText(
      "after",
      "\nLorepin is not set up here. Run `lorepin init` in your project's folder.",
    );
    words.push("--help");
  }
  const commands = catalog(launch);
  const servers = {
    dashboard: async () => (await import("./servers.ts")).dashboard(commands),
    mcp: async () => (await import("./servers.ts")).mcp(() => program.opts().C !== undefined),
  };
  const completion = async (): Promise<Operation> => (await import("./completion.ts")).completion(tree);
  const tree: Tree = { entries: { ...commands, daemon, ...servers, completion }, usual: "status", run };
  await addCommands(program, tree, words);
  await program.parseAsync(words, { from: "user" });
}

// A reader such as `head` has had enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  error.code === "EPIPE" ? process.exit() : fail(error),
);
main().catch(fail);
