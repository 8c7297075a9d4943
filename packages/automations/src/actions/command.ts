// Runs a trusted command. The event reaches it through its environment and its input, and is never part of its text.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { closeSync, fstatSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Writable } from "node:stream";
import type { Env } from "@lorepin/core-store";
import { clip, killTree } from "@lorepin/core-store/internal";
import type { RunResult } from "../runs.ts";
import type { ActionContext } from "./context.ts";

const KEPT_BYTES = 50_000;
const MAX_OUTPUT_MB = 200;

/** A background shell waits for a line from this process. If this process dies first, that shell kills the command. */
const WITH_WATCHDOG = '(read -r _ <&3 || kill -s KILL 0) >/dev/null 2>&1 & exec /bin/sh -c "$0" 3<&-';

function environmentFor({ automation, run: { event }, env }: ActionContext): Env {
  const own = {
    LOREPIN_AUTOMATION: automation.id,
    LOREPIN_EVENT_TYPE: event.type,
    LOREPIN_EVENT_MESSAGE: event.message,
    LOREPIN_EVENT_BRANCH: event.branch ?? "",
  };
  // A variable can hold neither a NUL nor a long text. The command's stdin has the whole event.
  return {
    ...env,
    ...Object.fromEntries(
      Object.entries(own).map(([name, it]) => [name, clip(it.replaceAll("\0", ""), 20_000)]),
    ),
  };
}

/** Uses files, not pipes, so that a server which the command leaves running neither blocks the run nor loses its output. */
function openStreams(input: string): Disposable & { stdin: number; output: number } {
  // They are in no folder of their own, which Windows could not remove while they are open.
  const [event, log] = ["event", "output"].map((it) => join(tmpdir(), `lorepin-${randomUUID()}-${it}`)) as [
    string,
    string,
  ];
  writeFileSync(event, input, { flag: "wx", mode: 0o600 });
  const [stdin, output] = [openSync(event, "r"), openSync(log, "ax+", 0o600)];
  for (const file of [event, log]) unlinkSync(file);
  return { stdin, output, [Symbol.dispose]: () => void [stdin, output].map((it) => closeSync(it)) };
}

/** Reads the start and the end. A secret may be cut in two here, but the run stores far less, and so neither half. */
function readOutput(output: number): string {
  const { size } = fstatSync(output);
  const read = (position: number, length: number): string => {
    const bytes = Buffer.alloc(length);
    return bytes.toString("utf8", 0, readSync(output, bytes, 0, length, position));
  };
  if (size <= 2 * KEPT_BYTES) return read(0, size);
  return `${read(0, KEPT_BYTES)} … ${read(size - KEPT_BYTES, KEPT_BYTES)}`;
}

export async function runCommand(command: string, context: ActionContext): Promise<RunResult> {
  const { project, run, signal } = context;
  using streams = openStreams(`${JSON.stringify(run.event)}\n`);
  const stdio = [streams.stdin, streams.output, streams.output];
  const options = { cwd: project.location.root, env: environmentFor(context), windowsHide: true };
  const child =
    process.platform === "win32"
      ? spawn(command, { ...options, stdio, shell: true })
      : spawn("/bin/sh", ["-c", WITH_WATCHDOG, command], {
          ...options,
          stdio: [...stdio, "pipe"],
          detached: true,
        });
  // Writing to the pipe fails if the command was killed, which is harmless.
  const watchdogPipe = (child.stdio[3] as Writable | undefined)?.on("error", () => undefined);
  const kill = (): void => killTree(child);
  const isFlooding = (): boolean => fstatSync(streams.output).size > MAX_OUTPUT_MB * 2 ** 20;
  using _ = setInterval(() => isFlooding() && kill(), 200);
  signal.addEventListener("abort", kill);
  try {
    const [code, killedBy] = await once(child, "exit");
    const cause = isFlooding()
      ? `It printed over ${MAX_OUTPUT_MB} MB.`
      : `It ended with ${killedBy ?? `exit code ${code}`}.`;
    const remark = code === 0 || signal.aborted ? "" : cause;
    return {
      outcome: code === 0 ? "ok" : "failed",
      output: `${readOutput(streams.output).trimEnd()}\n${remark}`.trim(),
    };
  } finally {
    signal.removeEventListener("abort", kill);
    watchdogPipe?.end("\n");
  }
}
