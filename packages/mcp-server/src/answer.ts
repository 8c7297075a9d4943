import { clip, explain, type Host, type Operation, runOperation } from "@lorepin/core-store";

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
    const { text, failed, warnings } = await runOperation(operation, input, host());
    return { text: [bounded(text), ...warnings].join("\n"), failed };
  } catch (error) {
    return { text: explain(error), failed: true };
  }
}
