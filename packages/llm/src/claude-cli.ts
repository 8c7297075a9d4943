// Asks the user's own Claude Code, so that no API key is needed.
import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as z from "zod";
import {
  type Connection,
  claudeTokens,
  FREE,
  failureOfStatus,
  type Provider,
  type Reply,
} from "./provider.ts";

/** No tool, hook, MCP server or instruction file, and no transcript: so the call is never taken for a conversation. */
const ISOLATED = ["-p", "--safe-mode", "--tools", "", "--no-session-persistence", "--output-format", "json"];

const count = z.int().nullish();
const resultSchema = z.object({
  is_error: z.boolean(),
  result: z.string().optional(),
  stop_reason: z.string().nullish(),
  api_error_status: count,
  structured_output: z.unknown().optional(),
  total_cost_usd: z.number().optional(),
  usage: z.object({
    input_tokens: z.int(),
    output_tokens: z.int(),
    cache_read_input_tokens: count,
    cache_creation_input_tokens: count,
  }),
});

function replyOf(stdout: string): Reply {
  const result = resultSchema.parse(JSON.parse(stdout));
  const usage = { tokens: claudeTokens(result.usage), costUsd: result.total_cost_usd };
  if (result.structured_output !== undefined)
    return { ...usage, text: JSON.stringify(result.structured_output) };
  if (result.stop_reason === "refusal") return { ...usage, failure: "refused" };
  if (!result.is_error) return { ...usage, failure: "malformed" };
  return { ...usage, failure: failureOfStatus(result.api_error_status ?? 0), detail: result.result };
}

type Ran = { error: (Error & { code?: unknown }) | null; stdout: string; stderr: string };

function run(args: string[], input: string, cwd: string, { env, signal }: Connection): Promise<Ran> {
  return new Promise((resolve) => {
    const options = { cwd, env, signal, killSignal: "SIGKILL", windowsHide: true } as const;
    const child = execFile("claude", args, options, (error, stdout, stderr) =>
      resolve({ error, stdout, stderr }),
    );
    // A broken pipe means that the client left early, and the callback has its reason.
    child.stdin?.on("error", () => undefined).end(input);
  });
}

export const askClaudeCli: Provider = async ({ system, prompt, schema, maxTokens }, connection) => {
  const format = JSON.stringify(schema);
  const args = [...ISOLATED, "--model", connection.model, "--system-prompt", system, "--json-schema", format];
  const env = {
    ...connection.env,
    ...(connection.url && { ANTHROPIC_BASE_URL: connection.url }),
    CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(maxTokens),
    CLAUDE_CODE_MAX_RETRIES: "2",
  };
  // An empty folder of its own, where nobody can have left settings.
  const cwd = await mkdtemp(join(tmpdir(), "lorepin-"));
  try {
    // The client attaches any file that a prompt mentions as @path.
    const { error, stdout, stderr } = await run(args, prompt.replaceAll("@", "\\@"), cwd, {
      ...connection,
      env,
    });
    if (error?.code === "ENOENT")
      return { ...FREE, failure: "unavailable", detail: "claude is not on the PATH" };
    if (error && !stdout.startsWith("{"))
      return { failure: "error", detail: stderr || stdout || `claude ended with ${error.code}` };
    return replyOf(stdout);
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
};
