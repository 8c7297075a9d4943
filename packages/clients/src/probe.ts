// Starts a configured hook or server as its client would, and says what is wrong with it.

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { clip, type Env, killTree, oneLine, redact } from "@lorepin/core-store";
import type { Start } from "./client.ts";
import { fields } from "./fields.ts";
import { PROBE_SESSION } from "./hook-dialect.ts";
import { WORKSPACE_FOLDER } from "./records/entries.ts";

const TIMEOUT_MS = 15_000;

interface Place {
  cwd: string;
  env: Env;
}

function begin(start: Start, { cwd, env }: Place): ChildProcessWithoutNullStreams {
  const options = { cwd, windowsHide: true, detached: process.platform !== "win32" };
  if ("line" in start) {
    const shell = start.line.startsWith("& ") ? "powershell" : "sh";
    return spawn(shell, ["-c", start.line], { ...options, env });
  }
  const args = start.args.map((it) => it.replaceAll(WORKSPACE_FOLDER, () => cwd));
  return spawn(start.command, args, { ...options, env: { ...env, ...start.env } });
}

/** Writes the messages and waits for a line of JSON that `isAnswer` takes. Gives the fault if none comes. */
async function expectAnswer(
  start: Start,
  place: Place,
  talk: { messages: object[]; keepsOpen: boolean; isAnswer(said: Record<string, unknown>): boolean },
): Promise<string | undefined> {
  const child = begin(start, place);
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
      if (line.trim() && talk.isAnswer(fields(JSON.parse(line)))) resolve(undefined);
    } catch {
      resolve(`printed what is not JSON (${quoted(line)})`);
    }
  });
  // A broken pipe means that it has ended, which is told above.
  child.stdin
    .on("error", () => undefined)
    .write(talk.messages.map((it) => `${JSON.stringify(it)}\n`).join(""));
  if (!talk.keepsOpen) child.stdin.end();
  using _ = setTimeout(() => resolve(`gave no answer in ${TIMEOUT_MS / 1000} seconds`), TIMEOUT_MS);
  return await promise.finally(() => killTree(child));
}

export const probeHook = (start: Start, place: Place): Promise<string | undefined> =>
  expectAnswer(start, place, {
    messages: [{ hook_event_name: "SessionStart", session_id: PROBE_SESSION, cwd: place.cwd }],
    keepsOpen: false,
    isAnswer: (said) => Boolean(said.additional_context ?? fields(said.hookSpecificOutput).additionalContext),
  });

const HANDSHAKE = {
  protocolVersion: "2025-06-18",
  capabilities: {},
  clientInfo: { name: "lorepin doctor", version: "1" },
};

export const probeServer = (start: Start, place: Place): Promise<string | undefined> =>
  expectAnswer(start, place, {
    messages: [
      { jsonrpc: "2.0", id: 1, method: "initialize", params: HANDSHAKE },
      { jsonrpc: "2.0", method: "notifications/initialized" },
      { jsonrpc: "2.0", id: 2, method: "tools/list" },
    ],
    keepsOpen: true,
    isAnswer: ({ id, result }) => id === 2 && Array.isArray(fields(result).tools),
  });
