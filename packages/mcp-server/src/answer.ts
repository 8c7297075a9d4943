import type { ErrorCode, Load, Operation } from "@lorepin/core-store";
import { clip, explainAndTrace } from "@lorepin/core-store/internal";
import { type LorepinOptions, openLorepin } from "@lorepin/sdk";
import type { InputRequiredResult, ServerContext } from "@modelcontextprotocol/server";

/** Runs `work` with the options for the call's folder, or returns a request for the client's roots. */
export type WithCallOptions = <Result>(
  context: ServerContext,
  work: (host: () => LorepinOptions, clientName: string | undefined) => Promise<Result>,
) => Promise<Result | InputRequiredResult>;

const NO_PROJECT: ErrorCode[] = ["NOT_A_REPOSITORY", "NOT_INITIALIZED"];
const NO_PROJECT_ADVICE =
  "Go on without Lorepin's memory here. If the user wants it, they can run `lorepin init` in the project; " +
  "if that folder is not the project, they can add `-C <folder>` to this server's arguments.";

/** Claude Code replaces an answer of 50,000 characters with a preview and a file. */
const MAX_ANSWER = 40_000;

function clipAnswer(text: string): string {
  if (text.length <= MAX_ANSWER) return text;
  return `${clip(text, MAX_ANSWER)}\nThe answer was cut here. Ask for less at a time, or run the \`lorepin\` command, to get the rest.`;
}

/** Runs an operation, and returns what a model reads: its text and warnings, or the cause of its failure. */
export async function answer(
  source: Operation | Load<Operation>,
  input: unknown,
  host: () => LorepinOptions,
): Promise<{ text: string; failed: boolean }> {
  try {
    const lorepin = await openLorepin({ ...host(), isToolCall: true });
    const operation = typeof source === "function" ? await source(lorepin.features) : source;
    const { text, failed, warnings, errorCode } = await lorepin.run(
      operation,
      input as Record<string, unknown>,
    );
    const advice = errorCode && NO_PROJECT.includes(errorCode) ? [NO_PROJECT_ADVICE] : [];
    return { text: [clipAnswer(text), ...warnings, ...advice].join("\n"), failed };
  } catch (error) {
    return { text: explainAndTrace(error, process.env), failed: true };
  }
}
