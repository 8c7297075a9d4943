import { styleText } from "node:util";
import type { ProgressResult } from "@clack/prompts";
import { LorepinError, plainStyle, type Style, type Ui } from "@lorepin/core-store";
import { decodeDocument, MAX_DOCUMENT_BYTES, plainLineEnds } from "@lorepin/core-store/internal";
import { readInput } from "./input.ts";

const END_OF_INPUT = process.platform === "win32" ? "Ctrl+Z" : "Ctrl+D";

/** The parts of `process` that a command uses. */
export type CliProcess = Pick<
  NodeJS.Process,
  "argv" | "env" | "cwd" | "stdin" | "stdout" | "stderr" | "exitCode"
>;

/** Work that takes less than this gets no progress bar. */
const PROGRESS_AFTER_MS = 150;

const INTERRUPTED = 130;

const interrupt = (): never => process.exit(INTERRUPTED);

/** Shows a progress bar. Its library is only loaded for work that takes a while. */
async function withProgress<T>(
  label: string,
  work: (report: (fraction: number) => void) => Promise<T>,
): Promise<T> {
  let [done, shown] = [0, 0];
  let bar: Promise<ProgressResult> | undefined;
  const draw = async (): Promise<void> => {
    bar ??= import("@clack/prompts").then(({ progress }) => {
      const made = progress({ max: 100, output: process.stderr, withGuide: false, onCancel: interrupt });
      made.start(label);
      return made;
    });
    (await bar).advance((done - shown) * 100);
    shown = done;
  };
  const timer = setInterval(() => void draw(), PROGRESS_AFTER_MS);
  // The bar takes over the keyboard, and answers Ctrl+C by exiting with 0.
  const onExit = (): void => {
    process.exitCode ||= INTERRUPTED;
  };
  process.on("exit", onExit);
  try {
    return await work((fraction) => {
      done = fraction;
    });
  } finally {
    process.off("exit", onExit);
    clearInterval(timer);
    (await bar)?.clear();
  }
}

/** A second Ctrl+C finds no listener, and ends the process at once. A closing terminal may send SIGHUP twice. */
async function stoppable<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
  const onSignal = (): void => {
    process.exitCode = INTERRUPTED;
    // The terminal may be gone, and a failed write must not interrupt the clean-up.
    process.stderr.on("error", () => undefined);
    stop.abort();
  };
  for (const name of signals) process[name === "SIGHUP" ? "on" : "once"](name, onSignal);
  try {
    return await work(stop.signal);
  } finally {
    for (const name of signals) process.off(name, onSignal);
  }
}

async function readPiped(stdin: CliProcess["stdin"]): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stdin) {
    size += chunk.length;
    if (size > MAX_DOCUMENT_BYTES)
      throw new LorepinError("USAGE", "Standard input is over 1 MB.", { hint: "Give less." });
    chunks.push(chunk);
  }
  return plainLineEnds(decodeDocument(Buffer.concat(chunks), "Standard input"));
}

/** Prompts and progress go to stderr, and only to a terminal. */
export function terminalUi(caller: CliProcess, { json, yes }: { json?: boolean; yes?: boolean }): Ui {
  const output = caller.stderr;
  const isInteractive = output.isTTY && caller.stdin.isTTY;
  return {
    show(text) {
      // With --json the result holds the same, and only a person about to be asked needs it now.
      if (!json) caller.stdout.write(`${text}\n`);
      else if (isInteractive) output.write(`${text}\n`);
    },
    write: (text) => void caller.stdout.write(text),
    aside: (text) => void output.write(`${text}\n`),
    step: (text) => void (output.isTTY && output.write(`${text}\n`)),
    stoppable,
    async piped(onlyIfReady) {
      if (onlyIfReady) return caller.stdin.isTTY ? "" : readInput();
      if (caller.stdin.isTTY) output.write(`Type or paste the text. Then press Enter and ${END_OF_INPUT}.\n`);
      return readPiped(caller.stdin);
    },
    async confirm(message, unattended, options) {
      if (yes || !isInteractive) return (yes && !options?.isGuess) || unattended;
      const { confirm } = await import("@clack/prompts");
      const answer = await confirm({ message, output, initialValue: !options?.isRisky, withGuide: false });
      return typeof answer === "boolean" ? answer : interrupt();
    },
    progress: (label, work) => (output.isTTY ? withProgress(label, work) : work(() => undefined)),
  };
}

/** Colour only on a terminal that has it, and never under NO_COLOR. */
export function terminalStyle(caller: CliProcess): Style {
  const { isTTY, columns } = caller.stdout;
  if (!isTTY) return plainStyle;
  const hasColour = !caller.env.NO_COLOR && caller.stdout.hasColors();
  return {
    columns: Math.min(columns || plainStyle.columns, plainStyle.columns),
    paint: hasColour
      ? (colour, text) => styleText(colour, text, { validateStream: false })
      : plainStyle.paint,
  };
}
