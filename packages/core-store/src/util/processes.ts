import type { ChildProcess } from "node:child_process";
import { executable } from "../system/programs.ts";

/** The `detached` option of a child that `killTree` may have to end. Windows finds its children without a group. */
export const NEEDS_OWN_GROUP: boolean = process.platform !== "win32";

/** Ends a child and all that it has started. */
export function killTree(child: ChildProcess): void {
  const { pid } = child;
  if (!pid) return;
  if (!NEEDS_OWN_GROUP) {
    // Windows soon gives the id of a process that has ended to another.
    if (child.exitCode !== null || child.signalCode !== null) return;
    const { execFile } = process.getBuiltinModule("node:child_process");
    const args = ["/t", "/f", "/pid", String(pid)];
    // If taskkill fails, the child at least must end.
    return void execFile(executable("taskkill", process.env), args, { windowsHide: true }, () =>
      child.kill(),
    );
  }
  try {
    process.kill(-pid, "SIGKILL");
  } catch (error) {
    // They have ended, to which macOS says EPERM, or are another user's by now, as under sudo.
    if (!/^E(?:SRCH|PERM)$/.test((error as NodeJS.ErrnoException).code ?? "")) throw error;
  }
}
