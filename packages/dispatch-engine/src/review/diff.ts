import type { Project } from "@lorepin/core-store";
import type { Changes } from "../run/report.ts";

/** Plumbing, so that the user's settings for diffs make no difference. */
const DIFF = ["-c", "core.quotePath=false", "diff-tree", "-r", "--patch", "--find-renames"];

const pathspecs = (files: Changes["files"]): string[] => files.map(({ path }) => `:(literal)${path}`);

const isMostlyText = (text: string): boolean =>
  text.replace(/[^\ufffd\p{Cc}]+|\s+/gu, "").length < text.length / 20;

/** One NUL byte makes git call a file binary, and must not hide source from its reviewer. */
export async function diffOf(
  { git }: Project,
  { base, commit, files }: Changes,
  hidden: string[],
): Promise<string> {
  const binary = files.filter(({ path, added }) => added === null && !hidden.includes(path));
  const whole = await git([
    ...DIFF,
    base,
    commit,
    "--",
    ...hidden.map((path) => `:(literal,exclude)${path}`),
  ]);
  if (binary.length === 0) return whole;
  const asText = (await git([...DIFF, "--text", base, commit, "--", ...pathspecs(binary)])).split(
    /^(?=diff --git )/m,
  );
  return whole + asText.filter((part) => isMostlyText(part.slice(part.indexOf("\n@@")))).join("");
}
