import type { ChildProcess } from "node:child_process";

/** Ends a child and all that it has started. Outside Windows it must have been started `detached`, as a group. */
export function killTree({ pid }: ChildProcess): void {
  if (!pid) return;
  if (process.platform === "win32") {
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
