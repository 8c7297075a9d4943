import type { Project } from "@lorepin/core-store";
import type { SharedReading } from "./current.ts";
import { isPresent, sharedFileOf } from "./file.ts";

/** Returns the branch's shared hand-off, if one is to be told. Without a file, this costs a hook one `lstat`. */
export async function findShared(
  project: Project,
  branch: string | null,
  onCheckError?: (error: unknown) => undefined,
): Promise<SharedReading> {
  if (branch === null) return {};
  const file = sharedFileOf(branch);
  if (!isPresent(project.location.root, file)) return {};
  return (await import("./current.ts")).readShared(project, { branch, file }, onCheckError);
}
