import { clip, explainAndTrace, type Host, type Operation, runOperation } from "@lorepin/core-store";

import type { InputRequiredResult, ServerContext } from "@modelcontextprotocol/server";
import { isInProject } from "./folder.ts";

/** Runs `work` once it is known where the call belongs, or else asks the client that. */
export type InPlace = <Result>(
  context: ServerContext,
  work: (host: () => Host) => Promise<Result>,
) => Promise<Result | InputRequiredResult>;

const OUTSIDE =
  "Go on without Lorepin's memory here. If the user wants it, they can run `lorepin init` in the project; " +
  "if that folder is not the project, they can add `-C <folder>` to this server's arguments.";

/** Claude Code replaces an answer of 50,000 characters with a preview and a file. */
const MAX_ANSWER = 40_000;

function bounded(text: string): string {
  if (text.length <= MAX_ANSWER) return text;
  return `${clip(text, MAX_ANSWER)}\nThe answer was cut here. Ask for less at a time, or run the \`lorepin\` command, to get the rest.`;
}

/** Runs an operation for a model to read: its text and warnings, or the cause of its failure. */
export async function answer(
  operation: Operation,
  input: unknown,
  host: () => Host,
): Promise<{ text: string; failed: boolean }> {
  try {
    const own = host();
    const { text, failed, warnings } = await runOperation(operation, input, own);
    const advice = failed && /lorepin init/.test(text) && !isInProject(own.cwd) ? [OUTSIDE] : [];
    return { text: [bounded(text), ...warnings, ...advice].join("\n"), failed };
  } catch (error) {
    return { text: explainAndTrace(error, process.env), failed: true };
  }
}
