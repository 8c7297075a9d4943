// Runs the real OpenCode, Copilot CLI, pi, Qwen Code and Cline against the scripted chat model, in the sandbox's
// environment and with a dummy key.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Folder } from "@lorepin/testkit";
import { CHAT_MODEL, type ChatRequest, type ChatStep, startChatModel } from "./chat-model.ts";
import { CLINE, COPILOT, OPENCODE, PI, QWEN } from "./clients.ts";

export interface ChatAgent {
  id: string;
  name: string;
  /** Points the client at the model, and returns the command that a prompt is added to. */
  prepare(home: Folder, url: string): { command: string[]; env: Record<string, string> };
  /** The client's own tool calls. Paths are absolute. */
  read(path: string): ChatStep;
  edit(path: string, before: string, after: string): ChatStep;
  write(path: string, content: string): ChatStep;
  run(command: string): ChatStep;
  /** The name that it gives one of Lorepin's tools. */
  toolName(name: string): string;
  /** A call that starts a subagent, if it has them. */
  delegate?(task: string): ChatStep;
}

const opencode: ChatAgent = {
  id: "opencode",
  name: "OpenCode",
  prepare(_home, baseURL) {
    const models = { [CHAT_MODEL]: { limit: { context: 100_000, output: 4000 } } };
    const mock = { npm: "@ai-sdk/openai-compatible", options: { baseURL, apiKey: "dummy-key" }, models };
    const env = {
      OPENCODE_CONFIG_CONTENT: JSON.stringify({ model: `mock/${CHAT_MODEL}`, provider: { mock } }),
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      npm_config_offline: "true",
    };
    return { command: [OPENCODE, "run", "--auto"], env };
  },
  read: (filePath) => ({ tool: "read", input: { filePath } }),
  edit: (filePath, oldString, newString) => ({ tool: "edit", input: { filePath, oldString, newString } }),
  write: (filePath, content) => ({ tool: "write", input: { filePath, content } }),
  run: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
  toolName: (name) => `lorepin_${name}`,
  delegate: (prompt) => ({ tool: "task", input: { description: "Help", prompt, subagent_type: "general" } }),
};

const copilot: ChatAgent = {
  id: "copilot",
  name: "Copilot CLI",
  prepare: (_home, url) => ({
    command: [COPILOT, "--allow-all-tools", "-p"],
    env: {
      COPILOT_OFFLINE: "true",
      COPILOT_PROVIDER_BASE_URL: url,
      COPILOT_MODEL: CHAT_MODEL,
      COPILOT_AUTO_UPDATE: "false",
    },
  }),
  read: (path) => ({ tool: "view", input: { path } }),
  edit: (path, old_str, new_str) => ({ tool: "edit", input: { path, old_str, new_str } }),
  write: (path, file_text) => ({ tool: "create", input: { path, file_text } }),
  run: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
  toolName: (name) => `lorepin-${name}`,
  delegate: (prompt) => ({
    tool: "task",
    input: { name: "help", description: "Help", prompt, agent_type: "general-purpose" },
  }),
};

const pi: ChatAgent = {
  id: "pi",
  name: "pi",
  prepare(home, baseUrl) {
    const models = [{ id: CHAT_MODEL, contextWindow: 100_000 }];
    const mock = { baseUrl, api: "openai-completions", apiKey: "dummy-key", models };
    home.write(".pi/agent/models.json", JSON.stringify({ providers: { mock } }));
    return {
      command: [process.execPath, PI, "--model", `mock/${CHAT_MODEL}`, "-p"],
      env: { PI_OFFLINE: "1" },
    };
  },
  read: (path) => ({ tool: "read", input: { path } }),
  edit: (path, oldText, newText) => ({ tool: "edit", input: { path, edits: [{ oldText, newText }] } }),
  write: (path, content) => ({ tool: "write", input: { path, content } }),
  run: (command) => ({ tool: "bash", input: { command } }),
  toolName: (name) => `mcp__lorepin__${name}`,
};

const qwen: ChatAgent = {
  id: "qwen",
  name: "Qwen Code",
  prepare: (_home, url) => ({
    command: [process.execPath, QWEN, "--auth-type", "openai", "--yolo", "-p"],
    env: { OPENAI_BASE_URL: url, OPENAI_API_KEY: "dummy-key", OPENAI_MODEL: CHAT_MODEL },
  }),
  read: (file_path) => ({ tool: "read_file", input: { file_path } }),
  edit: (file_path, old_string, new_string) => ({
    tool: "edit",
    input: { file_path, old_string, new_string },
  }),
  write: (file_path, content) => ({ tool: "write_file", input: { file_path, content } }),
  run: (command) => ({ tool: "run_shell_command", input: { command, is_background: false } }),
  toolName: (name) => `mcp__lorepin__${name}`,
  delegate: (prompt) => ({
    tool: "agent",
    input: { description: "Help", prompt, subagent_type: "general-purpose", run_in_background: false },
  }),
};

const cline: ChatAgent = {
  id: "cline",
  name: "Cline",
  prepare(home, url) {
    // Without the local mode a daemon stays behind.
    const env = { CLINE_NO_AUTO_UPDATE: "1", CLINE_SESSION_BACKEND_MODE: "local" };
    const auth = ["auth", "-p", "openai-compatible", "-k", "dummy-key", "-m", CHAT_MODEL, "-b", url];
    const { status, stderr } = home.run(CLINE, auth, { env });
    if (status !== 0) throw new Error(`Cline took no provider: ${stderr}`);
    return { command: [CLINE, "--act", "--auto-approve", "true"], env };
  },
  read: (path) => ({ tool: "read_files", input: { files: [{ path }] } }),
  edit: (path, old_text, new_text) => ({ tool: "editor", input: { path, old_text, new_text } }),
  write: (path, new_text) => ({ tool: "editor", input: { path, new_text } }),
  run: (command) => ({ tool: "run_commands", input: { commands: [command] } }),
  toolName: (name) => `lorepin__${name}`,
  delegate: (task) => ({ tool: "spawn_agent", input: { systemPrompt: "You help.", task } }),
};

export const CHAT_AGENTS = { opencode, copilot, pi, qwen, cline };

/** Has an agent answer one prompt. Returns the model's requests once the client has ended well. */
export async function chat(
  agent: ChatAgent,
  folder: Folder,
  prompt: string,
  script: ChatStep[],
  args: string[] = [],
): Promise<ChatRequest[]> {
  await using model = await startChatModel(script);
  const home = new Folder(folder.env.HOME ?? "", folder.env);
  const { command, env } = agent.prepare(home, model.url);
  const [program = "", ...words] = command;
  home.write("tmp/.keep", "");
  const client = spawn(program, [...words, prompt, ...args], {
    cwd: folder.path,
    env: { ...folder.env, ...env, PWD: folder.path, TMPDIR: join(home.path, "tmp") },
    stdio: ["ignore", "pipe", "pipe"],
    timeout: 90_000,
    killSignal: "SIGKILL",
  });
  const [stdout, stderr, [code]] = await Promise.all([
    text(client.stdout),
    text(client.stderr),
    once(client, "close"),
  ]);
  if (code !== 0) throw new Error(`${agent.name} ended with ${code}: ${stderr}${stdout}`);
  return model.requests;
}
