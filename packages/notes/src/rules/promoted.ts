// A rule counts as promoted while an instruction file has its line. Nothing else records that, so a branch without the
// line, or a client that does not read the file, still gets the rule.
import { filesListing, filesReadBy, instructionFiles } from "@lorepin/claude-md/internal";
import { oneLine } from "@lorepin/core-store/internal";
import type { Rule } from "./rule.ts";

/** The line for the instruction file. Alone, "update the changelog" would read as an order to do that at once. */
export const instructionOf = ({ text, source }: Rule): string =>
  source === "repeated" ? `Where your work calls for it: ${text}` : text;

/** Returns a function that lists the instruction files that have a rule: all of them, or those that a client reads. */
export function filesWithRule(root: string, client?: string): (rule: Rule) => string[] {
  const listing = filesListing(root, client ? filesReadBy(root, client) : instructionFiles(root));
  return (rule) => listing(instructionOf(rule));
}

/** Warns that a rule which has ended is still in these files. It is empty if there are none. */
export const stillInFiles = (files: string[], separator = " "): string =>
  files.length > 0
    ? `${separator}Agents still read it in ${files.map(oneLine).join(" and ")}, until you remove that line.`
    : "";
