// Runs a task as `claude -p`.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Env, LorepinError, refusal } from "@lorepin/core-store";
import { quoteWord } from "@lorepin/core-store/internal";
import { bypassProxy, CLAUDE_LOGIN_VARIABLE } from "@lorepin/llm/internal";
import * as z from "zod";
import type { AgentConfig, ToolName } from "../agents.ts";
import { sandboxError } from "../isolation/shell.ts";
import type { RunStep } from "../queue/transcript.ts";
import { requireOwnLogin } from "./claude-billing.ts";
import { claudeEventReader } from "./claude-events.ts";
import type { ClientEnding, ClientTask, ConnectedClient } from "./client.ts";
import { runProgram } from "./process.ts";
import { ask, type ClientProgram, type ClientSpec, excerpt, findProgram, openProgram } from "./program.ts";

export const CLAUDE_CODE: ClientSpec = {
  title: "Claude Code",
  command: "claude",
  oldestVersion: "2.1.358",
  variables: CLAUDE_LOGIN_VARIABLE,
};

/** The user's settings may have turned these off, and are not read. */
const NO_REPORTING = {
  DISABLE_TELEMETRY: "1",
  DISABLE_ERROR_REPORTING: "1",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
};

const TOOLS: Partial<Record<ToolName, string>> = {
  read_file: "Read",
  list_files: "Glob",
  write_file: "Write",
  edit_file: "Edit",
  bash: "Bash",
  search: "Grep",
};

/** The user's and the repository's settings are not read, and the file tools stay in the worktree. No hook or server starts. */
const ISOLATED = ["--restricted", "--safe-mode", "--strict-mcp-config", "--disable-slash-commands"];
const STREAMING = ["-p", "--verbose", "--output-format", "stream-json", "--include-partial-messages"];

const UNSANDBOXED = "Claude Code started a command outside its sandbox, so the command was not run.";

const statusSchema = z.object({
  loggedIn: z.boolean(),
  authMethod: z.string(),
  subscriptionType: z.string().nullish(),
  configDirectory: z.string(),
});
type Status = z.output<typeof statusSchema>;

const toolsFor = ({ tools }: AgentConfig): string[] => tools.flatMap((tool) => TOOLS[tool] ?? []);

async function statusOf(program: ClientProgram): Promise<Status> {
  const { stdout, output } = await ask(program, ["--restricted", "auth", "status"]);
  return Promise.resolve(stdout)
    .then((text) => statusSchema.parse(JSON.parse(text)))
    .catch(() => {
      throw refusal(
        `\`claude auth status\` cannot be read (${excerpt(output)}).`,
        "Run it to see what is wrong.",
      );
    });
}

function accountOf(status: Status): string {
  if (!status.loggedIn)
    throw refusal("Claude Code is not signed in, and is never given an API key.", "Run `claude auth login`.");
  const isSubscription = status.subscriptionType || status.authMethod === "oauth_token";
  return isSubscription ? "your Claude subscription" : "the API account that it is signed in to";
}

/** Whatever a managed policy allows, a command that finds itself outside the sandbox ends before it begins. */
function commandPrelude({ policy }: ClientTask, inherited: Env): string {
  // The sandbox has replaced the proxy variables with its own.
  const names = Object.keys(inherited).filter((name) => !/proxy$/i.test(name));
  return [
    `[ -n "$SANDBOX_RUNTIME" ] || { echo "${UNSANDBOXED}" >&2; exit 1; }`,
    `unset ${names.join(" ")}`,
    ...Object.entries(policy.env).map(([name, value]) => `export ${name}=${quoteWord(value, "linux")}`),
  ].join("\n");
}

function sandboxSettings({ policy }: ClientTask): object {
  const secrets = [
    "CLAUDE_CODE_OAUTH_TOKEN",
    "CLAUDE_CODE_OAUTH_REFRESH_TOKEN",
    "CLAUDE_CODE_CLIENT_KEY_PASSPHRASE",
  ];
  return {
    enabled: true,
    failIfUnavailable: true,
    allowUnsandboxedCommands: false,
    network: { allowedDomains: [], strictAllowlist: true },
    credentials: { envVars: secrets.map((name) => ({ name, mode: "deny" })) },
    filesystem: {
      denyRead: policy.hidden,
      allowRead: [...policy.readable, ...policy.writable],
      allowWrite: policy.writable,
      denyWrite: policy.readOnly,
    },
  };
}

function run(program: ClientProgram, task: ClientTask): Promise<ClientEnding> {
  const { agent, folder } = task;
  const save = (name: string, text: string): string => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const env: Env = {
    ...program.env,
    SHELL: findProgram("bash", program.env),
    TMPDIR: folder,
    CLAUDE_CODE_TMPDIR: folder,
    // The client would add a line to the user's global gitignore.
    XDG_CONFIG_HOME: folder,
    GIT_CONFIG_GLOBAL: "/dev/null",
    CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(agent.limits.replyTokens),
    CLAUDE_CODE_MAX_RETRIES: "5",
    CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR: "1",
    // The client would attach any file that the task mentions as @path.
    CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
    CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
    CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
    DISABLE_AUTOUPDATER: "1",
  };
  const tools = toolsFor(agent);
  // Reading the worktree needs no rule, and the rule for Edit also governs Write.
  const allowed = tools.flatMap(
    (tool) => ({ Bash: "Bash", Edit: "Edit(./**)", Write: "Edit(./**)" })[tool] ?? [],
  );
  const settings = {
    permissions: { allow: allowed },
    ...(tools.includes("Bash") && { sandbox: sandboxSettings(task) }),
  };
  const args = [
    ...[...STREAMING, ...ISOLATED, "--no-session-persistence"],
    ...["--permission-mode", "dontAsk", "--tools", tools.join(","), "--settings", JSON.stringify(settings)],
    ...["--model", agent.model, "--max-turns", String(agent.limits.turns)],
    ...["--append-system-prompt-file", save("system.txt", task.system)],
  ];
  const CLAUDE_ENV_FILE = save("prelude.sh", commandPrelude(task, env));
  const onStep = (step: RunStep): void => {
    task.onStep(step);
    if (step.kind === "error" && step.text.endsWith(UNSANDBOXED))
      throw new LorepinError("NO_SANDBOX", UNSANDBOXED, {
        hint: "See whether a managed policy turns the sandbox off.",
      });
  };
  const call = { args, input: task.prompt, read: claudeEventReader({ ...task, onStep }) };
  return runProgram({ ...program, env: { ...env, CLAUDE_ENV_FILE } }, call, task);
}

/** The account's token goes to Anthropic or to `url`, and never to an ANTHROPIC_BASE_URL that was set for some key. */
export async function connectClaudeCode(
  env: Env,
  root: string,
  url: string | undefined,
): Promise<ConnectedClient> {
  const found = await openProgram(CLAUDE_CODE, env);
  const program = {
    ...found,
    env: { ...found.env, ...NO_REPORTING, ...bypassProxy(env, url), ...(url && { ANTHROPIC_BASE_URL: url }) },
  };
  const status = await statusOf(program);
  requireOwnLogin(status.configDirectory, root, env, url);
  return {
    description: `${program.title}, on ${accountOf(status)}`,
    modelFor: ({ model }) => model,
    toolsFor,
    async requireSandbox({ tools }) {
      if (!tools.includes("bash")) return;
      // The client's sandbox is the same runtime as Lorepin's own, with a proxy that needs socat.
      const error = await sandboxError(env);
      if (error) throw error;
      if (process.platform === "linux" && !findProgram("socat", env))
        throw new LorepinError("NO_SANDBOX", "Claude Code's sandbox needs socat, so no command is run.", {
          hint: "Install it, as with `apt install socat`.",
        });
    },
    run: (task) => run(program, task),
  };
}
