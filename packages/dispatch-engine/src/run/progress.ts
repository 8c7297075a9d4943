import { redact } from "@lorepin/core-store";
import { clip, oneLine } from "@lorepin/core-store/internal";
import type { RunStep } from "../queue/transcript.ts";

/** Returns a step as one line of progress, or `undefined` if it is of no interest. */
export function progressLine({ kind, tool, text }: RunStep): string | undefined {
  const short = (words: string): string => clip(oneLine(redact(words.slice(0, 5000))), 100);
  if (kind === "text") return short(text);
  if (kind === "error") return `  ${short(text)}`;
  if (kind !== "call") return undefined;
  const { command, cmd, path, file_path: file, query, pattern, message } = JSON.parse(text) ?? {};
  return short(`${tool} ${command ?? cmd ?? query ?? pattern ?? path ?? file ?? message ?? ""}`);
}
