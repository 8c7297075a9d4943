import { join, resolve } from "node:path";
import {
  explain,
  type Host,
  isLorepinError,
  type Operation,
  requireFolder,
  runOperation,
} from "@lorepin/core-store";
import { catalog, SCHEMAS } from "@lorepin/workflows/catalog";
import { Command, CommanderError } from "commander";
import manifest from "../package.json" with { type: "json" };
import { commandOf } from "./command.ts";
import { sibling } from "./sibling.ts";
import { terminalUi } from "./terminal.ts";

const { description, version } = manifest;
const launch = {
  node: process.execPath,
  cli: join(__dirname, "../bin/lorepin.cjs"),
  hook: join(__dirname, "lorepin-hook.cjs"),
};

const program = new Command("lorepin")
  .description(description)
  .version(version)
  .option("-C <dir>", "Run as if started in that folder")
  .option("--json", "Print the result as JSON, and nothing else")
  .option("-y, --yes", "Answer yes to every question")
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError(
    "Quote text that has spaces, put -- before text that starts with a dash, or see --help.",
  )
  .exitOverride();

function host(): Host {
  const cwd = resolve(program.opts().C ?? ".");
  requireFolder(cwd);
  return { cwd, env: process.env, schemas: SCHEMAS };
}

async function run(operation: Operation, input: object): Promise<void> {
  const options = program.opts();
  const { data, text, failed } = await runOperation(operation, input, { ...host(), ui: terminalUi(options) });
  process.stdout.write(`${options.json ? JSON.stringify(data, null, 2) : text}\n`);
  if (failed) process.exitCode = 1;
}

function fail(error: unknown): void {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    console.error(process.env.LOREPIN_DEBUG ? error : explain(error));
    process.exitCode = isLorepinError(error, "USAGE") ? 2 : 1;
  }
}

for (const operation of catalog(launch)) {
  program.addCommand(commandOf(operation, (input) => run(operation, input)).copyInheritedSettings(program));
}
program
  .command("mcp")
  .description("Serve Lorepin's tools to a coding agent over stdio")
  .action(() => sibling("mcp").serve(host().cwd));

// A reader such as `head` has had enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  error.code === "EPIPE" ? process.exit() : fail(error),
);
program.parseAsync().catch(fail);
