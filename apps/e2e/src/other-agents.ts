// Runs the real Codex and Gemini CLI against scripted models, in the sandbox's environment and with a dummy key.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { json, text } from "node:stream/consumers";
import type { Folder } from "@lorepin/testkit";
import { CODEX, GEMINI } from "./clients.ts";

const LIMIT = { timeout: 90_000, killSignal: "SIGKILL" } as const;

/** Each request is answered with the events of the next reply. Gives the requests once the client has ended well. */
async function converse(
  replies: object[][],
  folder: Folder,
  commandFor: (url: string) => { args: string[]; env: object },
): Promise<unknown[]> {
  const requests: unknown[] = [];
  await using server = createServer(async (request, response) => {
    if (request.method !== "POST") return void response.writeHead(404).end();
    const events = replies[requests.push(await json(request)) - 1];
    response.writeHead(events ? 200 : 400, { "content-type": "text/event-stream", connection: "close" });
    response.end(events?.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { args, env } = commandFor(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  const client = spawn(process.execPath, args, {
    cwd: folder.path,
    env: { ...folder.env, ...env },
    stdio: ["ignore", "ignore", "pipe"],
    ...LIMIT,
  });
  const [stderr, [code]] = await Promise.all([text(client.stderr), once(client, "close")]);
  if (code !== 0) throw new Error(`The client ended with ${code}: ${stderr}`);
  return requests;
}

/** Codex's model calls tools from JavaScript. */
export type CodexStep = string | { tool: string; input: unknown };

function codexReply(step: CodexStep): object[] {
  const id = randomUUID();
  const item =
    typeof step === "string"
      ? { type: "message", id, role: "assistant", content: [{ type: "output_text", text: step }] }
      : {
          type: "custom_tool_call",
          id,
          call_id: id,
          name: "exec",
          input: `text(await tools.${step.tool}(${JSON.stringify(step.input)}))`,
        };
  const usage = { input_tokens: 100, output_tokens: 10, total_tokens: 110 };
  return [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id, usage } },
  ];
}

export const codex = (folder: Folder, prompt: string, script: CodexStep[]): Promise<unknown[]> =>
  converse(script.map(codexReply), folder, (url) => {
    const provider = `model_providers.mock={name="mock",base_url="${url}/v1",env_key="MOCK_KEY"}`;
    const args = [
      CODEX,
      "exec",
      "-c",
      provider,
      "-c",
      "model_provider=mock",
      "-s",
      "workspace-write",
      prompt,
    ];
    // The tests play a person who types in an app. The prompt of a plain `codex exec` is a script's.
    return { args, env: { MOCK_KEY: "dummy-key", CODEX_INTERNAL_ORIGINATOR_OVERRIDE: "codex_sdk_ts" } };
  });

/** What /hooks does: it has Codex list the hooks, and write their hashes into its config. */
export async function trustCodexHooks({ path: cwd, env }: Folder): Promise<void> {
  const server = spawn(process.execPath, [CODEX, "app-server"], {
    cwd,
    env,
    stdio: ["pipe", "pipe", "ignore"],
    ...LIMIT,
  });
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  async function ask<Result>(method: string, params: object): Promise<Result> {
    server.stdin.write(`${JSON.stringify({ id: method, method, params })}\n`);
    for (;;) {
      const { id, result, error } = JSON.parse(String((await lines.next()).value));
      if (error) throw new Error(error.message);
      if (id === method) return result;
    }
  }
  await ask("initialize", { clientInfo: { name: "test", version: "1" } });
  type Listed = { data: { hooks: { key: string; currentHash: string }[] }[] };
  const hooks = (await ask<Listed>("hooks/list", { cwds: [cwd] })).data.flatMap((it) => it.hooks);
  const value = Object.fromEntries(hooks.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]));
  await ask("config/value/write", { keyPath: "hooks.state", value, mergeStrategy: "upsert" });
  server.stdin.end();
  await once(server, "close");
}

export type GeminiStep = string | { tool: string; input: object };

function geminiReply(step: GeminiStep): object[] {
  const part =
    typeof step === "string" ? { text: step } : { functionCall: { name: step.tool, args: step.input } };
  const usageMetadata = {
    promptTokenCount: 100,
    cachedContentTokenCount: 40,
    candidatesTokenCount: 10,
    thoughtsTokenCount: 5,
    totalTokenCount: 115,
  };
  return [
    { candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }], usageMetadata },
  ];
}

export const GEMINI_SETTINGS = `{
  // Nothing but the model is called.
  "security": { "auth": { "selectedType": "gemini-api-key" } },
  "privacy": { "usageStatisticsEnabled": false },
  "general": { "enableAutoUpdate": false }
}
`;

export const gemini = (folder: Folder, prompt: string, script: GeminiStep[]): Promise<unknown[]> =>
  converse(script.map(geminiReply), folder, (url) => ({
    args: [GEMINI, "--model", "gemini-2.5-pro", "--yolo", "--prompt", prompt],
    env: {
      GEMINI_API_KEY: "dummy-key",
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_CLI_TRUST_WORKSPACE: "true",
      TMPDIR: folder.env.HOME,
    },
  }));
