// Runs a task as `codex exec`.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { type Env, LorepinError, refusal } from "@lorepin/core-store";
import { isWithin } from "@lorepin/core-store/internal";
import { type AgentConfig, canWrite, isClaudeModel } from "../agents.ts";
import { entriesIn } from "../isolation/paths.ts";
import type { ClientEnding, ClientTask, ConnectedClient } from "./client.ts";
import { type CodexConnection, codexConnection, configArgs } from "./codex-config.ts";
import { codexEventReader, readCodexRecord } from "./codex-events.ts";
import { receiveLog } from "./codex-log.ts";
import { runProgram } from "./process.ts";
import {
  ask,
  type ClientProgram,
  type ClientSpec,
  excerpt,
  openProgram,
  withoutProxyFor,
} from "./program.ts";

const CODEX: ClientSpec = {
  title: "Codex",
  command: "codex",
  oldestVersion: "0.177.3",
  variables: /^CODEX_(?:HOME|CA_CERTIFICATE)$/,
};

const PROFILE = "lorepin";

/** These run or reach something outside the sandbox, outlast the run, or would retry for ever. */
const FEATURES_OFF = [
  ...["hooks", "plugins", "apps", "browser_use", "computer_use", "image_generation", "tool_suggest"],
  ...["memories", "goals", "shell_snapshot", "daemon_auto_start", "unbounded_connection_retries"],
];

/** Codex has no tool for reading, so an agent that may read at all gets its shell. */
const hasShell = ({ tools }: AgentConfig): boolean =>
  tools.some((tool) => ["read_file", "list_files", "search", "bash"].includes(tool));

/** Codex cannot open a folder for reading inside one that it denies. So it is given what is open, and not all with exceptions. */
function fileRules({ agent, root, policy }: ClientTask): Record<string, string> {
  const { hidden, readable, writable, readOnly } = policy;
  const isBelow = (folders: string[], path: string): boolean =>
    folders.some((it) => it !== path && isWithin(it, path));
  // ":minimal" brings a /proc and a /dev of the sandbox's own.
  const system = entriesIn("/")
    .filter((it) => it.isDirectory() && !/^(?:proc|dev)$/.test(it.name))
    .map(({ name }) => `/${name}`)
    .filter((path) => !hidden.includes(path));
  const exposed = hidden.filter((path) => isBelow([...system, ...readable], path));
  const rules = (paths: string[], access: string): [string, string][] => paths.map((path) => [path, access]);
  return Object.fromEntries([
    ...rules(
      exposed.filter((path) => !isBelow(exposed, path)),
      "deny",
    ),
    ...rules(writable, "write"),
    ...rules([":minimal", ...system, ...readable, ...readOnly, ...(canWrite(agent) ? [] : [root])], "read"),
  ]);
}

const sandboxConfig = (task: ClientTask): object => ({
  default_permissions: PROFILE,
  permissions: { [PROFILE]: { filesystem: fileRules(task), network: { enabled: false } } },
  approval_policy: "never",
  // The repository's own config, hooks and rules for Codex are then not read.
  projects: { [task.root]: { trust_level: "untrusted" } },
  shell_environment_policy: { inherit: "none", set: task.policy.env },
  allow_login_shell: false,
});

/** Without a working sandbox, Codex would spend the run's turns on commands that fail. */
async function tryCommand(program: ClientProgram, task: ClientTask): Promise<void> {
  // This command has no switch to leave out the user's config, so it gets an empty home.
  const CODEX_HOME = join(task.folder, "trial");
  mkdirSync(CODEX_HOME);
  const args = ["sandbox", "-P", PROFILE, ...configArgs(sandboxConfig(task)), "--", "git", "log", "-1"];
  const { passed, output } = await ask({ ...program, env: { ...program.env, CODEX_HOME } }, args, task.root);
  if (!passed)
    throw new LorepinError("NO_SANDBOX", `Codex's sandbox cannot run a command (${excerpt(output)}).`, {
      hint: "Allow unprivileged user namespaces. If Codex or git is in a hidden folder, add that to dispatch.readable.",
    });
}

async function run(found: ClientProgram, connection: object, task: ClientTask): Promise<ClientEnding> {
  const TMPDIR = join(task.folder, "tmp");
  mkdirSync(TMPDIR);
  await using log = await receiveLog((record) => readCodexRecord(task, record));
  const env = withoutProxyFor(log.url, { ...found.env, TMPDIR, OTEL_BLRP_SCHEDULE_DELAY: "20" });
  const program = { ...found, env };
  await tryCommand(program, task);
  const config = {
    ...connection,
    ...sandboxConfig(task),
    features: {
      ...Object.fromEntries(FEATURES_OFF.map((name) => [name, false])),
      shell_tool: hasShell(task.agent),
    },
    agents: { enabled: false },
    skills: { include_instructions: false },
    web_search: "disabled",
    project_doc_max_bytes: 0,
    // The user's config may have turned this off, and is not read.
    analytics: { enabled: false },
    otel: {
      exporter: { "otlp-http": { endpoint: log.url, protocol: "json" } },
      tool_result: { max_bytes: 100_000 },
    },
  };
  const args = [
    "exec",
    "--json",
    "--ephemeral",
    "--ignore-user-config",
    "--ignore-rules",
    ...configArgs(config),
    "-",
  ];
  // The system text joins the prompt, since it may be too long for an argument.
  const call = { args, input: `${task.system}\n\n${task.prompt}`, read: codexEventReader(task) };
  return await runProgram(program, call, { ...task, signal: AbortSignal.any([task.signal, log.failure]) });
}

async function accountOf(program: ClientProgram, { otherProvider }: CodexConnection): Promise<string> {
  if (otherProvider) return `the provider ${excerpt(otherProvider)} from its config`;
  const { passed, output } = await ask(program, ["login", "status"]);
  if (!passed && !output.includes("Not logged in"))
    throw refusal(`\`codex login status\` failed (${excerpt(output)}).`, "Run it to see what is wrong.");
  if (!passed) throw refusal("Codex is not signed in, and is never given an API key.", "Run `codex login`.");
  return output.includes("using ChatGPT") ? "your ChatGPT plan" : "the API account that it is signed in to";
}

export async function connectCodex(env: Env): Promise<ConnectedClient> {
  const found = await openProgram(CODEX, env);
  const connection = codexConnection(env);
  const program = { ...found, env: { ...found.env, ...connection.env } };
  const modelFor = ({ model }: AgentConfig): string | undefined =>
    isClaudeModel(model) ? connection.config.model : model;
  return {
    description: `${program.title}, on ${await accountOf(program, connection)}`,
    modelFor,
    toolsFor: (agent) => [
      ...(hasShell(agent) ? [canWrite(agent) ? "shell" : "shell (read-only)"] : []),
      ...(canWrite(agent) ? ["apply_patch"] : []),
    ],
    // Codex brings its own sandbox, which is tried in the worktree.
    requireSandbox: async () => undefined,
    run: (task) => run(program, { ...connection.config, model: modelFor(task.agent) }, task),
  };
}
