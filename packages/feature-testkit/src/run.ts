import { setTimeout } from "node:timers/promises";
import { exclusionsAt } from "@lorepin/clients";
import type { Operation, Outcome, Ui } from "@lorepin/core-store";
import { explain, unattendedUi } from "@lorepin/core-store";
import { toLorepinError } from "@lorepin/core-store/internal";
import type { LorepinOptions } from "@lorepin/sdk";
import { loadToolset, openLorepin, STANDARD_FEATURES } from "@lorepin/sdk";
import { toolsetNames } from "@lorepin/sdk/internal";
import type { Folder } from "@lorepin/testkit";

/** Files are dated by a clock that lags up to this much, and what a test writes next must count as later. */
const TICK_MS = 11;

export interface RunOptions extends Partial<LorepinOptions> {
  /** Answers yes to every question, as `--yes` does. */
  yes?: boolean;
  /** What is piped in. */
  stdin?: string;
  /** The id of the client whose agent is asking, so that its exclusions apply. */
  client?: string;
}

/** `shown` is what the operation printed ahead of its result. */
type Ran = Outcome<unknown> & { shown: string };

/** Runs an operation of the source in a folder, with all features unless they are named. */
export async function run(
  folder: Folder,
  name: string | Operation,
  input: object = {},
  options: RunOptions = {},
): Promise<Ran> {
  const { yes, stdin = "", client, ...rest } = options;
  const { path: cwd, env } = folder;
  let shown = "";
  const write = (more: string): void => {
    shown += more;
  };
  const ui: Ui = {
    ...unattendedUi,
    write,
    show: (line) => write(`${line}\n`),
    aside: (line) => write(`${line}\n`),
    piped: async () => stdin,
    confirm: async (_question, unattended, asked) => (yes && !asked?.isGuess) || unattended,
  };
  const exclusions = client ? exclusionsAt(cwd, { env, clients: [client] }) : undefined;
  const lorepin = await openLorepin({ cwd, env, exclusions, ...rest, ui: { ...ui, ...rest.ui } });
  await setTimeout(1);
  try {
    return { ...(await lorepin.run(name as Operation, { ...input })), shown };
  } finally {
    await setTimeout(TICK_MS);
  }
}

async function succeed(...args: Parameters<typeof run>): Promise<Ran> {
  const ran = await run(...args);
  if (ran.failed) throw new Error(`The operation failed: ${[ran.text, ...ran.warnings].join("\n")}`);
  return ran;
}

/** The data of an operation that must succeed, as `--json` would print it. */
export const data = async (...args: Parameters<typeof run>): Promise<unknown> =>
  JSON.parse(JSON.stringify((await succeed(...args)).data ?? null));

/** All that an operation which must succeed prints, without its warnings. */
export async function text(...args: Parameters<typeof run>): Promise<string> {
  const ran = await succeed(...args);
  return (ran.shown + ran.text).trimEnd();
}

/** The code, and the cause with the next step, of the error that an operation must throw. */
export const failure = (...args: Parameters<typeof run>): Promise<{ code: string; text: string }> =>
  run(...args).then(
    (ran) => Promise.reject(new Error(`The operation threw no error: ${ran.text}`)),
    (error) => ({ code: toLorepinError(error).code, text: explain(error) }),
  );

/** Calls an MCP tool of any toolset, with the features that the server has. */
export async function callTool(
  folder: Folder,
  name: string,
  input: object = {},
  options: RunOptions = {},
): Promise<Ran> {
  const features = STANDARD_FEATURES;
  const toolsets = await Promise.all(
    ["default", ...toolsetNames(features)].map((it) => loadToolset(features, it)),
  );
  const operation = toolsets.flat().find(({ tool }) => tool?.name === name);
  if (!operation) throw new Error(`There is no tool ${name}.`);
  return run(folder, operation, input, { features, isToolCall: true, ...options });
}

/** Sets Lorepin up in a folder without touching a client or an instruction file, and returns that folder. */
export async function initProject(folder: Folder): Promise<Folder> {
  await succeed(folder, "init", { install: false, instructions: false });
  return folder;
}
