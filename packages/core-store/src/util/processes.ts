import type { ChildProcess } from "node:child_process";

/** The `detached` option of a child that `killTree` may have to end. Windows finds its children without a group. */
export const NEEDS_OWN_GROUP: boolean = process.platform !== "win32";

/** Ends a child and all that it has started. */
export function killTree({ pid }: ChildProcess): void {
  if (!pid) return;
  if (!NEEDS_OWN_GROUP) {
    const { spawn } = process.getBuiltinModule("node:child_process");
    return void spawn("taskkill", ["/t", "/f", "/pid", String(pid)], { windowsHide: true });
  }
  try {
    process.kill(-pid, "SIGKILL");
  } catch (error) {
    // They have ended, to which macOS says EPERM, or are another user's by now, as under sudo.
    if (!/^E(?:SRCH|PERM)$/.test((error as NodeJS.ErrnoException).code ?? "")) throw error;
  }
}
