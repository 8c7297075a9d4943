// Runs a configured hook or server as its client would, and reports what is wrong with it.

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { type Host, redact } from "@lorepin/core-store";
import { clip, killTree, NEEDS_OWN_GROUP, oneLine, programCall } from "@lorepin/core-store/internal";
import { HOOK_TOOL, PROBE_SESSION } from "../hooks/event.ts";
import { asObject, contentText, type JsonObject } from "../json.ts";
import { WORKSPACE_FOLDER } from "./hook-and-server.ts";
import type { StartCommand } from "./setting.ts";

const TIMEOUT_MS = 15_000;
const PROBE_EVENT = { hook_event_name: "SessionStart", session_id: PROBE_SESSION };

type SpawnContext = Pick<Host, "cwd" | "env">;

function spawnCommand(start: StartCommand, { cwd, env }: SpawnContext): ChildProcessWithoutNullStreams {
  const options = { cwd, windowsHide: true, detached: NEEDS_OWN_GROUP };
  const args = start.args.map((it) => it.replaceAll(WORKSPACE_FOLDER, () => cwd));
  const own = { ...env, ...start.env };
  return spawn(...programCall(start.command, args, own), { ...options, env: own });
}

/** Writes the messages and waits for a line of JSON that `isAnswer` accepts. Returns the error if none comes. */
async function expectAnswer(
  start: StartCommand,
  context: SpawnContext,
  exchange: {
    messages: object[];
    keepsOpen: boolean;
    isAnswer(message: JsonObject): boolean;
    isRefusal?(message: JsonObject): boolean;
  },
): Promise<string | undefined> {
  const child = spawnCommand(start, context);
  const { promise, resolve } = Promise.withResolvers<string | undefined>();
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text) => {
    stderr = (stderr + text).slice(0, 4000);
  });
  const quoted = (text: string): string => clip(oneLine(redact(text)), 200);
  const cause = (): string => stderr.match(/^\w*Error\b.*/m)?.[0] ?? stderr;
  child.on("error", ({ code }: NodeJS.ErrnoException) => resolve(`could not be started (${code})`));
  child.on("close", (code, signal) =>
    resolve(`ended with ${code ?? signal} and no answer${stderr && ` (${quoted(cause())})`}`),
  );
  createInterface(child.stdout).on("line", (line) => {
    try {
      const message = asObject(JSON.parse(line.trim() || "{}"));
      if (exchange.isAnswer(message)) resolve(undefined);
      else if (exchange.isRefusal?.(message)) resolve(`gave a wrong answer (${quoted(line)})`);
    } catch {
      resolve(`printed what is not JSON (${quoted(line)})`);
    }
  });
  // A broken pipe means that the child has ended, which the "close" handler reports.
  child.stdin
    .on("error", () => undefined)
    .write(exchange.messages.map((it) => `${JSON.stringify(it)}\n`).join(""));
  if (!exchange.keepsOpen) child.stdin.end();
  using _ = setTimeout(() => resolve(`gave no answer in ${TIMEOUT_MS / 1000} seconds`), TIMEOUT_MS);
  return await promise.finally(() => killTree(child));
}

/** Sends a hook a start event. Returns the error, or `undefined` if the hook answers. */
export const probeHook = (start: StartCommand, context: SpawnContext): Promise<string | undefined> =>
  expectAnswer(start, context, {
    messages: [{ ...PROBE_EVENT, cwd: context.cwd }],
    keepsOpen: false,
    isAnswer: (message) =>
      Boolean(message.additional_context ?? asObject(message.hookSpecificOutput).additionalContext),
  });

const HANDSHAKE = {
  protocolVersion: "2025-06-18",
  capabilities: {},
  clientInfo: { name: "lorepin doctor", version: "1" },
};

const askServer =
  (request: object, isResult: (result: JsonObject) => boolean) =>
  (start: StartCommand, context: SpawnContext): Promise<string | undefined> =>
    expectAnswer(start, context, {
      messages: [
        { jsonrpc: "2.0", id: 1, method: "initialize", params: HANDSHAKE },
        { jsonrpc: "2.0", method: "notifications/initialized" },
        { jsonrpc: "2.0", id: 2, ...request },
      ],
      keepsOpen: true,
      isAnswer: ({ id, result }) => id === 2 && isResult(asObject(result)),
      isRefusal: ({ id }) => id === 2,
    });

/** Asks an MCP server for its tools. Returns the error, or `undefined` if the server answers. */
export const probeServer = askServer({ method: "tools/list" }, ({ tools }) => Array.isArray(tools));

/** Sends an MCP server a hook's start event. Returns the error, or `undefined` if the server answers. */
export const probeServedHook = askServer(
  { method: "tools/call", params: { name: HOOK_TOOL, arguments: PROBE_EVENT } },
  ({ content }) => contentText(content).includes("additionalContext"),
);
