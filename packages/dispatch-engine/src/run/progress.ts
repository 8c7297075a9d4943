import { redact } from "@lorepin/core-store";
import { clip, oneLine } from "@lorepin/core-store/internal";
import type { Step } from "../queue/transcript.ts";

/** A step in one line, for someone who is watching, unless it is of no interest. */
export function progressLine({ kind, tool, text }: Step): string | undefined {
  const short = (words: string): string => clip(oneLine(redact(words.slice(0, 5000))), 100);
  if (kind === "text") return short(text);
  if (kind === "error") return `  ${short(text)}`;
  if (kind !== "call") return undefined;
  const { command, path, query, message } = JSON.parse(text) ?? {};
  return short(`${tool} ${command ?? query ?? path ?? message ?? ""}`);
}
