// Runs commands in the OS sandbox. There is no other way to run one.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { addAbortListener, once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter } from "node:path";
import { type Env, LorepinError } from "@lorepin/core-store";
import { clip, killTree, oneLine, stripEscapes } from "@lorepin/core-store/internal";
import { seccompFile } from "../assets.ts";
import { barePolicy, type Policy } from "./policy.ts";
import { programFolders } from "./toolchains.ts";

/** Of each end of the output. */
const KEPT_CHARACTERS = 15_000;
const LAST_OUTPUT_MS = 5000;

export interface Ran {
  passed: boolean;
  /** Such as "exit 1". */
  ending: string;
  /** Both streams, in the order they were written. */
  output: string;
}

export interface Command {
  text: string;
  seconds: number;
  signal?: AbortSignal;
  input?: string;
}

export type Shell = (command: Command) => Promise<Ran>;

/** Keeps the start and the end, however much there is. */
function collector(): { add(chunk: string): void; text(): string } {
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

/** Gives how it ended, once nothing of it is left. */
async function supervise(
  child: ChildProcessWithoutNullStreams,
  { seconds, signal, input }: Command,
): Promise<Ran> {
  const output = collector();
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
  // What it left running may hold the pipe open, where the system does not end that by itself.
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

export function shellFor(policy: Policy, cwd: string, env: Env): Shell {
  // The sandbox's own program is looked up on this, so it must hold no folder that the agent can write.
  const outside = { PATH: programFolders(env).join(delimiter) };
  return async (command) => {
    const { text, signal } = command;
    const { confine } = await import("./sandbox-runtime.ts");
    // In a variable, since the quoting of quotes would take a long command past the system's limit.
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

/** Tries the sandbox out, since having its program does not mean being allowed to use it. */
export async function sandboxFault(env: Env): Promise<LorepinError | undefined> {
  if (process.platform !== "linux" && process.platform !== "darwin")
    return noSandbox(
      `there is none for ${process.platform}`,
      "On Windows, run Lorepin in WSL 2 with bubblewrap.",
    );
  if (process.platform === "linux" && !existsSync(seccompFile()))
    return noSandbox(`there is none for ${process.arch}`, "Use an x64 or arm64 machine.");
  const shell = shellFor(barePolicy(env), "/", env);
  const { passed, ending, output } = await shell({ text: "true", seconds: 60 }).catch(
    (error): Ran => ({ passed: false, ending: "", output: String(error) }),
  );
  if (passed) return undefined;
  const hint =
    process.platform === "darwin"
      ? "Run Lorepin outside any other sandbox."
      : "Install bash and bubblewrap, as with `apt install bubblewrap`, and allow unprivileged user namespaces.";
  return noSandbox(clip(oneLine(output) || ending, 200), hint);
}
