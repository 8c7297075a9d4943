// Runs the real Claude Code against the scripted model, in the sandbox's environment and with a dummy key.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { type Folder, type ModelRequest, type Step, startScriptedModel } from "@lorepin/testkit";
import { CLAUDE } from "./clients.ts";

export interface Conversation {
  /** Typed one after the other; "/clear" and "/compact" work too. */
  prompts: string[];
  script?: Step[];
  args?: string[];
  env?: Record<string, string>;
  onSpawn?(client: ChildProcess): void;
}

export interface Talk {
  requests: ModelRequest[];
  sessionId: string;
  /** The exit code, or the signal that ended the client. */
  end: number | string;
  stderr: string;
  /** The warnings and hook messages that the client showed its user. */
  notices: string[];
}

const STREAMING = ["-p", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json"];

export function clientEnv(folder: Folder, url: string): Record<string, string> {
  const tmp = join(folder.env.HOME ?? "", "tmp");
  mkdirSync(tmp, { recursive: true });
  return {
    ...folder.env,
    TMPDIR: tmp,
    CLAUDE_CODE_TMPDIR: tmp,
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "dummy-key",
    // The tests play a person who types in an app. The prompt of a plain `claude -p` is a script's.
    CLAUDE_CODE_ENTRYPOINT: "sdk-ts",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
    DISABLE_TELEMETRY: "1",
    DISABLE_ERROR_REPORTING: "1",
  };
}

export async function claude(
  folder: Folder,
  { prompts, script = [], args = [], env, onSpawn }: Conversation,
): Promise<Talk> {
  await using model = await startScriptedModel(script);
  const client = spawn(CLAUDE, [...STREAMING, "--allowedTools", "Read,Edit,Write,Bash", ...args], {
    cwd: folder.path,
    env: { ...clientEnv(folder, model.url), ...env },
    timeout: 90_000,
    killSignal: "SIGKILL",
  });
  onSpawn?.(client);
  const waiting = [...prompts];
  const typeNext = (): void => {
    const content = waiting.shift();
    if (content === undefined) client.stdin.end();
    else client.stdin.write(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`);
  };
  let sessionId = "";
  const notices: string[] = [];
  createInterface({ input: client.stdout }).on("line", (line) => {
    const event = JSON.parse(line);
    sessionId = event.session_id ?? sessionId;
    if (event.subtype === "informational") notices.push(event.content);
    if (event.type === "result") typeNext();
  });
  typeNext();
  const [stderr, [code, signal]] = await Promise.all([text(client.stderr), once(client, "close")]);
  return { requests: model.requests, sessionId, end: code ?? signal, stderr, notices };
}

function strings(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(strings) : [];
}

/** All the text that the model was given in a request. */
export const textOf = (request: unknown): string => strings(request).join("\n");

/** The briefs in a request. */
export const briefsIn = (request: unknown): string[] =>
  textOf(request).match(/<lorepin-brief>\n.*?<\/lorepin-brief>/gs) ?? [];
