import type { Project } from "@lorepin/core-store";
import type { RunChanges } from "../queue/report.ts";

/** This plumbing command ignores the user's settings for diffs. */
const DIFF = ["-c", "core.quotePath=false", "diff-tree", "-r", "--patch", "--find-renames"];

const isMostlyText = (text: string): boolean =>
  text.replace(/[^\ufffd\p{Cc}]+|\s+/gu, "").length < text.length / 20;

/** Returns the patch. One NUL byte makes git call a file binary, so binary files that are mostly text are shown too. */
export async function diffOf(
  { git }: Project,
  { base, commit, files }: RunChanges,
  hidden: string[],
): Promise<string> {
  const diff = (pathspecs: string[], ...options: string[]): Promise<string> =>
    git([...DIFF, ...options, base, commit, "--", ...pathspecs]);
  const whole = await diff(hidden.map((path) => `:(literal,exclude)${path}`));
  const binary = files.filter(({ path, added }) => added === null && !hidden.includes(path));
  if (binary.length === 0) return whole;
  const pathspecs = binary.map(({ path }) => `:(literal)${path}`);
  const asText = (await diff(pathspecs, "--text")).split(/^(?=diff --git )/m);
  return whole + asText.filter((part) => isMostlyText(part.slice(part.indexOf("\n@@")))).join("");
}
