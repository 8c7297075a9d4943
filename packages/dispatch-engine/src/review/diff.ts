import type { Project } from "@lorepin/core-store";
import type { Changes } from "../run/report.ts";

/** Plumbing, so that the user's settings for diffs make no difference. */
const DIFF = ["-c", "core.quotePath=false", "diff-tree", "-r", "--patch", "--find-renames"];

const isMostlyText = (text: string): boolean =>
  text.replace(/[^\ufffd\p{Cc}]+|\s+/gu, "").length < text.length / 20;

/** One NUL byte makes git call a file binary, and must not hide source from its reviewer. */
export async function diffOf(
  { git }: Project,
  { base, commit, files }: Changes,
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
