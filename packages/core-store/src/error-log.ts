// A hook never fails in front of the agent, so it leaves its faults here for `doctor`. This is a plain file,
// because the store may be the very thing that failed.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { explain, ifExists, isLorepinError, toLorepinError } from "./errors.ts";
import type { Location } from "./locate.ts";
import { appendLog } from "./log-file.ts";
import { DAY_MS } from "./text.ts";

const MAX_BYTES = 64 * 1024;

export const errorLogFile = ({ dataDir }: Location): string => join(dataDir, "hook-faults.log");

export function recordError(location: Location, event: string, error: unknown): void {
  const { code, message } = toLorepinError(error);
  // A hook cannot be run again with debugging on, so the place of an unexpected fault is kept too.
  const text =
    code === "UNEXPECTED" && error instanceof Error
      ? `${message} ${error.stack?.match(/^ +at .*/m) ?? ""}`
      : explain(error);
  appendLog(errorLogFile(location), `${event}: ${text}`, MAX_BYTES);
}

/** One transcript that cannot be read must not keep the others from it. Faults of the store still stop the work. */
export async function ignoreFileErrors<T>(
  location: Location,
  read: () => T | Promise<T>,
): Promise<T | undefined> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof Error && ("syscall" in error || isLorepinError(error, "BAD_FILE")))) throw error;
    // It is met again at every look.
    const isKnown = errorsSince(location, Date.now() - DAY_MS).some((it) =>
      it.message.includes(error.message),
    );
    if (!isKnown) recordError(location, "transcript", error);
    return undefined;
  }
}

/** Oldest first. */
export function errorsSince(location: Location, since: number): { at: number; message: string }[] {
  const lines = ifExists(() => readFileSync(errorLogFile(location), "utf8"))?.split("\n") ?? [];
  return lines
    .map((line) => ({
      at: Date.parse(line.split(" ", 1)[0] ?? ""),
      message: line.slice(line.indexOf(" ") + 1),
    }))
    .filter(({ at }) => at >= since);
}
