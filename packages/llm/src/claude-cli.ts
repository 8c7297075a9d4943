// Asks the user's own Claude Code, so that no API key is needed.
import { type ExecFileException, execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { programCall } from "@lorepin/core-store/internal";
import * as z from "zod";
import { accountOnly } from "./claude-account.ts";
import {
  claudeTokens,
  type FailureKind,
  failureOfStatus,
  type Provider,
  type ProviderConnection,
  type ProviderReply,
  rejected,
} from "./provider.ts";

/** These turn off tools, hooks, MCP servers, instruction files and the transcript, so the call is no conversation. */
const ISOLATED = ["-p", "--safe-mode", "--tools", "", "--no-session-persistence", "--output-format", "json"];

/** The client's own retries are off, since it would also retry at a spend cap. */
const RETRY_AFTER_MS = [500, 1500];
const WORTH_RETRYING: FailureKind[] = ["rate_limited", "overloaded"];
/** The client puts this before a spend cap's message too, where it is untrue. */
const CLIENT_GUESS = /^API Error: Server is temporarily limiting requests[^·]*· /;

const count = z.int().nullish();
const resultSchema = z.object({
  is_error: z.boolean(),
  result: z.string().optional(),
  stop_reason: z.string().nullish(),
  api_error_status: count,
  api_error: z.string().nullish(),
  api_error_code: z.string().nullish(),
  structured_output: z.unknown().optional(),
  total_cost_usd: z.number().optional(),
  usage: z.object({
    input_tokens: z.int(),
    output_tokens: z.int(),
    cache_read_input_tokens: count,
    cache_creation_input_tokens: count,
  }),
});

function replyOf(stdout: string): ProviderReply {
  const result = resultSchema.parse(JSON.parse(stdout));
  const usage = { tokens: claudeTokens(result.usage), costUsd: result.total_cost_usd };
  if (result.structured_output !== undefined)
    return { ...usage, text: JSON.stringify(result.structured_output) };
  if (result.stop_reason === "refusal") return { ...usage, failure: "refused" };
  if (!result.is_error) return { ...usage, failure: "malformed" };
  const { api_error_status: status, api_error: kind, api_error_code: code } = result;
  if (kind === "no_credential")
    return {
      ...usage,
      failure: "error",
      detail: "claude is not signed in; run `claude auth login`, or use a key with the anthropic provider",
    };
  const detail = result.result?.replace(CLIENT_GUESS, "");
  if (kind === "connection_failed") return { ...usage, failure: "unavailable", detail };
  const failure =
    (status ?? 0) >= 500 ? "overloaded" : failureOfStatus(status ?? 0, `${kind} ${code} ${detail}`);
  return { ...usage, failure, detail };
}

async function askOnce(
  args: string[],
  prompt: string,
  cwd: string,
  { env, signal }: ProviderConnection,
): Promise<ProviderReply> {
  const { promise, resolve } = Promise.withResolvers<[ExecFileException | null, string, string]>();
  const options = { cwd, env, signal, killSignal: "SIGKILL", windowsHide: true } as const;
  const { stdin } = execFile(...programCall("claude", args, env), options, (...result) => resolve(result));
  // A broken pipe means that the client exited early, and the callback gets the reason.
  stdin?.on("error", () => undefined);
  // The client would attach any file that the prompt mentions as @path.
  stdin?.end(prompt.replaceAll("@", "\\@"));
  const [error, stdout, stderr] = await promise;
  if (error?.code === "ENOENT") return rejected("unavailable", "claude is not on the PATH");
  if (error && !stdout.startsWith("{"))
    return { failure: "error", detail: stderr || stdout || `claude ended with ${error.code}` };
  return replyOf(stdout);
}

/** A try that used tokens is not repeated, since only the last try's usage is reported. */
const isWorthRetrying = (reply: ProviderReply): boolean =>
  "failure" in reply && WORTH_RETRYING.includes(reply.failure) && !reply.tokens?.output;

export const askClaudeCli: Provider = async ({ system, prompt, schema, maxTokens }, connection) => {
  if (connection.env.LOREPIN_MODEL_CALL)
    return rejected("error", "this command was itself started by a call to claude");
  const { env, settings } = accountOnly(connection.env, connection.url, {
    CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(maxTokens),
    CLAUDE_CODE_MAX_RETRIES: "0",
    // A wrapper or a managed policy may run hooks in spite of --safe-mode. Ours do nothing when they see this.
    LOREPIN_MODEL_CALL: "1",
  });
  const args = [
    ...ISOLATED,
    ...["--settings", JSON.stringify(settings), "--model", connection.model],
    ...["--system-prompt", system, "--json-schema", JSON.stringify(schema)],
  ];
  // The client runs in a new, empty folder, where nobody can have left settings.
  const cwd = await mkdtemp(join(tmpdir(), "lorepin-"));
  const ask = (): Promise<ProviderReply> => askOnce(args, prompt, cwd, { ...connection, env });
  try {
    let reply = await ask();
    for (const ms of RETRY_AFTER_MS) {
      if (!isWorthRetrying(reply)) break;
      await setTimeout(ms, undefined, { signal: connection.signal });
      reply = await ask();
    }
    return reply;
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
};
