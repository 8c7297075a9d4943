// Runs commands in the OS sandbox. There is no other way to run one.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { addAbortListener, once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter } from "node:path";
import { type Env, LorepinError } from "@lorepin/core-store";
import { clip, killTree, oneLine, stripEscapes } from "@lorepin/core-store/internal";
import { seccompFile } from "../assets.ts";
import { barePolicy, type SandboxPolicy } from "./policy.ts";
import { programFolders } from "./toolchains.ts";

/** Characters kept from the start and from the end of the output. */
const KEPT_CHARACTERS = 15_000;
const LAST_OUTPUT_MS = 5000;

export interface ShellResult {
  passed: boolean;
  /** Such as "exit 1". */
  ending: string;
  /** Both streams, in the order they were written. */
  output: string;
}

export interface ShellCommand {
  text: string;
  seconds: number;
  signal?: AbortSignal;
  input?: string;
}

export type SandboxShell = (command: ShellCommand) => Promise<ShellResult>;

/** Collects output of any length, keeping only its start and its end. */
function outputCollector(): { add(chunk: string): void; text(): string } {
  let [head, tail, total] = ["", "", 0];
  return {
    add(chunk) {
      const room = KEPT_CHARACTERS - head.length;
      head += chunk.slice(0, room);
      tail = (tail + chunk.slice(room)).slice(-KEPT_CHARACTERS);
      total += chunk.length;
    },
    text() {
      const gap =
        total > 2 * KEPT_CHARACTERS ? `\n[${total - 2 * KEPT_CHARACTERS} characters left out]\n` : "";
      return stripEscapes(head + gap + tail).toWellFormed();
    },
  };
}

/** Waits for the command, kills whatever it left running, and returns how it ended. */
async function supervise(
  child: ChildProcessWithoutNullStreams,
  { seconds, signal, input }: ShellCommand,
): Promise<ShellResult> {
  const output = outputCollector();
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", output.add);
  // A command need not read its input.
  child.stdin.on("error", () => undefined).end(input);
  let hasTimedOut = false;
  const kill = (): void => killTree(child);
  using timer = setTimeout(() => {
    hasTimedOut = true;
    kill();
  }, seconds * 1000);
  using _ = signal && addAbortListener(signal, kill);
  // On some systems, a process that the command left running can hold the pipe open.
  let graceTimer: NodeJS.Timeout | undefined;
  child.once("exit", () => {
    clearTimeout(timer);
    graceTimer = setTimeout(kill, LAST_OUTPUT_MS);
  });
  try {
    const [code, killedBy] = await once(child, "close");
    signal?.throwIfAborted();
    const ownEnding = code === null ? `killed by ${killedBy}` : `exit ${code}`;
    const ending = hasTimedOut ? `killed after ${seconds} s` : ownEnding;
    return { passed: code === 0 && !hasTimedOut, ending, output: output.text() };
  } finally {
    clearTimeout(graceTimer);
    kill();
  }
}

export function shellFor(policy: SandboxPolicy, cwd: string, env: Env): SandboxShell {
  // The sandbox's own program is looked up on this PATH, so it must hold no folder that the agent can write.
  const outside = { PATH: programFolders(env).join(delimiter) };
  return async (command) => {
    const { text, signal } = command;
    const { confine } = await import("./sandbox-runtime.ts");
    // The command is passed in a variable, since nested quoting would take a long one past the system's limit.
    const confined = await confine('exec env -u LOREPIN_COMMAND bash -c "$LOREPIN_COMMAND"', policy);
    signal?.throwIfAborted();
    // With `exec` the sandbox is this process's own child, and so dies with it. Each `cat` puts a real pipe in the place
    // of Node's socket, which a script could not open as /dev/stderr.
    const script = `exec ${confined} < <(cat) > >(cat) 2>&1`;
    const child = spawn("bash", ["--norc", "-c", script], {
      cwd,
      env: { ...outside, LOREPIN_COMMAND: text },
      detached: true,
    });
    return supervise(child, command);
  };
}

const noSandbox = (why: string, hint: string): LorepinError =>
  new LorepinError("NO_SANDBOX", `No sandbox is available (${why}), so no command is run.`, { hint });

/** Returns why there is no sandbox, if there is none. It runs a command, since an installed sandbox may still be forbidden. */
export async function sandboxError(env: Env): Promise<LorepinError | undefined> {
  if (process.platform !== "linux" && process.platform !== "darwin")
    return noSandbox(
      `there is none for ${process.platform}`,
      "On Windows, run Lorepin in WSL 2 with bubblewrap.",
    );
  if (process.platform === "linux" && !existsSync(seccompFile()))
    return noSandbox(`there is none for ${process.arch}`, "Use an x64 or arm64 machine.");
  const shell = shellFor(barePolicy(env), "/", env);
  const { passed, ending, output } = await shell({ text: "true", seconds: 60 }).catch(
    (error): ShellResult => ({ passed: false, ending: "", output: String(error) }),
  );
  if (passed) return undefined;
  const hint =
    process.platform === "darwin"
      ? "Run Lorepin outside any other sandbox."
      : "Install bash and bubblewrap, as with `apt install bubblewrap`, and allow unprivileged user namespaces.";
  return noSandbox(clip(oneLine(output) || ending, 200), hint);
}
