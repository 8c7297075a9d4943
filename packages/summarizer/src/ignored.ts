import type { Git } from "@lorepin/core-store";

export async function isIgnored(git: Git, path: string): Promise<boolean> {
  return (await git(["check-ignore", "-z", "--stdin"], { input: `./${path}\0`, accept: [1] })) !== "";
}
