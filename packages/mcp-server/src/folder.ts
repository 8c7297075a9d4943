import { locate } from "@lorepin/core-store";
import { isInitialized, isWithin, realPath } from "@lorepin/core-store/internal";

export function isInProject(folder: string): boolean {
  const location = locate(folder);
  return location !== undefined && isInitialized(location);
}

/** Prefers the working directory, if the client has it open and it is in a repository, and then a root with Lorepin. */
export function chooseFolder(cwd: string, roots: string[]): string {
  const holdsCwd = (root: string): boolean => isWithin(realPath(root), realPath(cwd));
  const isOpen = roots.some(holdsCwd);
  if (isOpen && locate(cwd)) return cwd;
  const candidates = isOpen || roots.length === 0 ? [cwd, ...roots] : roots;
  return candidates.find(isInProject) ?? candidates.find(locate) ?? (candidates[0] as string);
}
