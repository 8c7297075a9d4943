// Runs a client that prints one JSON event on each line.

import { spawn } from "node:child_process";
import { addAbortListener, once } from "node:events";
import { createInterface } from "node:readline";
import { killTree } from "@lorepin/core-store/internal";
import * as z from "zod";
import type { ClientEnding, ClientTask } from "./client.ts";
import { type ClientProgram, excerpt } from "./program.ts";

const KEPT_CHARACTERS = 300;

/** A background shell holds a pipe from this process. If this process dies, that shell kills the client and removes its folder. */
const WITH_WATCHDOG =
  '(read -r _ <&3; kill -s KILL $$; rm -rf "$0"; kill -s KILL 0) >/dev/null 2>&1 & exec "$@" 3<&-';

const eventSchema = z.looseObject({ type: z.string() });
export type ClientEvent = z.output<typeof eventSchema>;

/** Returns the ending once an event gives it. It throws a `ZodError` for a known event of an unknown shape. */
export type EventReader = (event: ClientEvent) => ClientEnding | undefined;

const failed = (reason: string): ClientEnding => ({ failure: { outcome: "failed", reason, isOutage: true } });

/** The client and all that it started have ended when this returns or throws. */
export async function runProgram(
  { title, path, env }: ClientProgram,
  { args, input, read }: { args: string[]; input: string; read: EventReader },
  { root, folder, signal }: ClientTask,
): Promise<ClientEnding> {
  signal.throwIfAborted();
  const child = spawn("/bin/sh", ["-c", WITH_WATCHDOG, folder, path, ...args], {
    cwd: root,
    env,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
    detached: true,
  });
  // The clients start their sandboxes so that these die with them.
  const kill = (): void => killTree(child);
  using _ = addAbortListener(signal, kill);
  const closed = once(child.once("exit", kill), "close");
  // A broken pipe means that the client exited early, and its output says why.
  child.stdin.on("error", () => undefined).end(input.toWellFormed());
  let complaint = "";
  child.stderr.setEncoding("utf8").on("data", (chunk) => {
    complaint = (complaint + chunk).slice(-KEPT_CHARACTERS);
  });
  let ending: ClientEnding | undefined;
  let line = "";
  try {
    for await (line of createInterface({ input: child.stdout })) {
      // A wrapper script may print lines of its own.
      if (line.startsWith("{")) ending = read(eventSchema.parse(JSON.parse(line))) ?? ending;
      else complaint = line || complaint;
    }
    await closed;
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof z.ZodError)) throw error;
    ending = failed(`${title} printed an event that Lorepin cannot read: ${excerpt(line)}`);
  } finally {
    kill();
    child.stdout.resume();
    await closed;
  }
  signal.throwIfAborted();
  const how = child.signalCode ? `killed by ${child.signalCode}` : `exit ${child.exitCode}`;
  return ending ?? failed(`${title} ended without a result (${how}). ${excerpt(complaint)}`.trim());
}
