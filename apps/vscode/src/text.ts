// Escapes stored text for each place in the editor that would interpret it as an icon, a link or Markdown.
import { clip, oneLine } from "@lorepin/core-store/internal";
import { MarkdownString } from "vscode";

const ZERO_WIDTH = "\u200b";

export const shorten = (text: string, size = 200): string => clip(oneLine(text), size);

export const quoted = (text: string, size = 80): string => `“${shorten(text, size)}”`;

/** The status bar, a code lens and a list of choices turn $(name) into an icon. */
export const inLabel = (text: string, size?: number): string =>
  shorten(text, size).replaceAll("$(", `$${ZERO_WIDTH}(`);

/** A message turns [words](command:…) into a link that runs that command. */
export const inMessage = (text: string): string => text.replaceAll("](", `]${ZERO_WIDTH}(`);

export function tooltipCard(
  heading: string,
  paragraphs: (string | null | false | undefined)[],
): MarkdownString {
  const markdown = new MarkdownString().appendMarkdown("**").appendText(heading).appendMarkdown("**");
  for (const text of paragraphs) if (text) markdown.appendMarkdown("\n\n").appendText(clip(text, 2000));
  return markdown;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
