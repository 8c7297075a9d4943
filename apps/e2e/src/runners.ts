// Signs the real Claude Code or Codex in to a made-up subscription whose model is scripted, for dispatched tasks to use.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { zstdDecompressSync } from "node:zlib";
import { type Folder, type Sandbox, type Step, startScriptedModel } from "@lorepin/testkit";
import { ACCOUNT_TOKEN, signIn } from "./account.ts";
import { CLAUDE, CODEX } from "./clients.ts";

/** A step that either client can take. A `shell` step with `escapes` asks to leave the sandbox. */
export type RunnerStep =
  | string
  | { shell: string; escapes?: boolean; outputTokens?: number }
  | { write: string; text: string }
  | { status: number; error: string; message?: string };

export interface Subscription extends AsyncDisposable {
  url: string;
  requests: unknown[];
  credentials: string[];
}

function claudeStep(step: RunnerStep): Step {
  if (typeof step === "string" || "status" in step) return step;
  if ("write" in step) return { tool: "Write", input: { file_path: step.write, content: `${step.text}\n` } };
  const input = { command: step.shell, dangerouslyDisableSandbox: step.escapes };
  return { tool: "Bash", input, usage: { output_tokens: step.outputTokens ?? 10 } };
}

async function claudeSubscription(box: Sandbox, repo: Folder, script: RunnerStep[]): Promise<Subscription> {
  const model = await startScriptedModel(script.map(claudeStep));
  symlinkSync(CLAUDE, box.folder("bin").at("claude").path);
  signIn(box);
  repo.lorepin("config", "set", "llm.provider", "claude-cli");
  repo.lorepin("config", "set", "llm.url", model.url);
  return model;
}

function codexItem(step: Exclude<RunnerStep, { status: number }>, id: string): object {
  if (typeof step === "string")
    return { type: "message", id, role: "assistant", content: [{ type: "output_text", text: step }] };
  const escalation = { sandbox_permissions: "require_escalated", justification: "It is needed." };
  const [tool, input] =
    "write" in step
      ? ["apply_patch", `*** Begin Patch\n*** Add File: ${step.write}\n+${step.text}\n*** End Patch`]
      : ["exec_command", { cmd: step.shell, ...(step.escapes && escalation) }];
  const call = `text(await tools.${tool}(${JSON.stringify(input)}))`;
  return { type: "custom_tool_call", id, call_id: id, name: "exec", input: call };
}

function signInToCodex(box: Sandbox): void {
  const claims = {
    "https://api.openai.com/auth": { chatgpt_plan_type: "plus", chatgpt_account_id: "dummy" },
  };
  const id_token = `e30.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.dummy`;
  const tokens = { id_token, access_token: ACCOUNT_TOKEN, refresh_token: "dummy", account_id: "dummy" };
  box.home.write(
    ".codex/auth.json",
    JSON.stringify({ auth_mode: "chatgpt", tokens, last_refresh: new Date() }),
  );
}

async function codexSubscription(box: Sandbox, _repo: Folder, script: RunnerStep[]): Promise<Subscription> {
  const [requests, credentials]: [unknown[], string[]] = [[], []];
  const server = createServer(async (request, response) => {
    // With 426, Codex gives up its WebSocket at once.
    if (request.method !== "POST" || request.url !== "/v1/responses")
      return void response.writeHead(request.headers.upgrade ? 426 : 404).end();
    const body = await buffer(request);
    requests.push(JSON.parse(String(request.headers["content-encoding"] ? zstdDecompressSync(body) : body)));
    const step = script[credentials.push(request.headers.authorization ?? "") - 1] ?? "OK";
    if (typeof step === "object" && "status" in step)
      return void response.writeHead(step.status).end(JSON.stringify({ error: { type: step.error } }));
    const id = randomUUID();
    const output = (typeof step === "object" && "shell" in step && step.outputTokens) || 10;
    const usage = { input_tokens: 100, output_tokens: output, total_tokens: 100 + output };
    const events = [
      { type: "response.output_item.done", item: codexItem(step, id) },
      { type: "response.completed", response: { id, usage } },
    ];
    response.writeHead(200, { "content-type": "text/event-stream", connection: "close" });
    response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  symlinkSync(CODEX, box.folder("bin").at("codex").path);
  signInToCodex(box);
  box.home.write(
    ".codex/config.toml",
    `openai_base_url = "${url}/v1"\nchatgpt_base_url = "${url}/backend"\n`,
  );
  return { url, requests, credentials, [Symbol.asyncDispose]: () => server[Symbol.asyncDispose]() };
}

/** Each puts its client into the sandbox's `bin` folder. */
export const SUBSCRIPTIONS = { "claude-code": claudeSubscription, codex: codexSubscription };
